#include "tests/app/app_run.hpp"

namespace gpx::test {
namespace {

/// One run serves many tests, since each start of the subject takes a while.
const AppRun& planted() {
  static const AppRun app{
      both_arms() + Words{"--check"} +
      subject_doing({"add", "wrong", "images", "unstable", "rounded", "disguised", "new-memory",
                     "overlapping", "two-queues", "user-event", "callback", "tuned", "add"})};
  return app;
}

TEST(AppCheck, NamesTheWrongKernelItsArgumentTheIndexAndBothValues) {
  EXPECT_TRUE(exits_with(planted(), 1));
  const Phrases finding{"launch 2 of wrong differs",
                        "argument 1 (out) has 1034 at [17], against 34", "1 of its 3 launches"};
  EXPECT_TRUE(mentions(planted().reason("wrong", 1), finding));
  EXPECT_TRUE(mentions(planted().errors, finding));
  EXPECT_EQ(standing_of(planted().result("wrong", 0)), "unverified");
}

TEST(AppCheck, TheProgramsResultNamesTheFirstOfSeveral) {
  EXPECT_EQ(standing_of(planted().result("", 1)), "failed");
  EXPECT_TRUE(mentions(planted().reason("", 1), {"launch 2 of wrong differs"}));
  EXPECT_EQ(planted().results.at(2).at("case").at("kernel").get<std::string>().substr(0, 5),
            "wrong");
}

// The subject fails if it finds other data than its own launches make.
TEST(AppCheck, TheProgramGoesOnFromItsOwnData) {
  EXPECT_EQ(planted().errors.find("the subject met"), std::string::npos) << planted().errors;
  EXPECT_TRUE(planted().agrees("add"));
}

TEST(AppCheck, DoesNotBlameAKernelThatReadsTheWrongOutput) {
  EXPECT_TRUE(planted().agrees("downstream"));
}

TEST(AppCheck, ResolvesTypedefs) {
  EXPECT_TRUE(mentions(planted().reason("wrong_lane", 1),
                       {"argument 0 (points) has 22.5 at [5].s2, against 22"}));
}

TEST(AppCheck, FloatsBehindTypedefsAndInStructsHaveATolerance) {
  EXPECT_TRUE(planted().agrees("rounded"));
}

TEST(AppCheck, BytesThatAgreeOnlyAsFloatsAreNeitherWrongNorVerified) {
  EXPECT_EQ(standing_of(planted().result("disguised", 1)), "unverified");
  EXPECT_TRUE(mentions(planted().warnings("disguised", 1), {"only by rounding", "(bytes) has"}));
}

TEST(AppCheck, ReportsALaunchThatDiffersFromItself) {
  EXPECT_EQ(standing_of(planted().result("unstable", 0)), "unverified");
  EXPECT_TRUE(mentions(planted().warnings("unstable", 0),
                       {"launch 1 differs from itself", "(part) has 10 at [3], against 9"}));
  EXPECT_EQ(standing_of(planted().result("unstable", 1)), "unverified");
  EXPECT_TRUE(
      mentions(planted().warnings("unstable", 1), {"differs from itself on the first arm"}));
}

TEST(AppCheck, ClearsNewBuffers) {
  EXPECT_TRUE(planted().agrees("on_new_memory"));
}

TEST(AppCheck, ComparesImagesThatAreReadThroughSamplers) {
  EXPECT_TRUE(planted().agrees("shift"));
  EXPECT_TRUE(
      mentions(planted().reason("wrong_pixel", 1), {"(out) has 255 at [10].s1, against 0"}));
}

TEST(AppCheck, TakesASubBufferBesideItsParent) {
  EXPECT_TRUE(planted().agrees("overlapping"));
}

TEST(AppCheck, WaitsForOtherQueuesThatWriteTheSameBuffer) {
  EXPECT_TRUE(planted().agrees("late"));
}

TEST(AppCheck, LeavesOutWhatItCannotWaitFor) {
  for (const std::size_t arm : {0U, 1U}) {
    EXPECT_EQ(standing_of(planted().result("held_back", arm)), "unverified");
    EXPECT_TRUE(mentions(planted().warnings("held_back", arm), {"not checked", "user event"}));
    EXPECT_TRUE(mentions(planted().warnings("in_callback", arm), {"not checked", "callback"}));
  }
}

TEST(AppCheck, SaysWhenTheArmsLaunchedDifferentThings) {
  EXPECT_TRUE(mentions(planted().warnings("tuned", 1),
                       {"1 of 2 launches were not checked", "made 2 launches of 96 work-items",
                        "made 1 launch of 64"}));
  EXPECT_EQ(standing_of(planted().result("only_on_gpx", 0)), "skipped");
  EXPECT_EQ(standing_of(planted().result("only_on_gpx", 1)), "unverified");
  EXPECT_TRUE(mentions(planted().errors, {"the arms launched 2 of the", "kernels differently"}));
}

TEST(AppOnCpu, SaysWhyAFirstArmWithMoreLaunchesIsUnverified) {
  const AppRun app{Words{"--device", "opencl:cpu", "--variant", "driver,default", "--check"} +
                   subject_doing({"tuned"})};
  EXPECT_TRUE(
      mentions(app.warnings("tuned", 0), {"1 of 2 launches were not checked: no other arm"}));
}

TEST(AppOnGpu, TellsTheRegistersOnBothArms) {
  for (const std::size_t arm : {0U, 1U}) {
    const auto& details = planted().result("add", arm).at("details");
    EXPECT_EQ(details.value("registers", 0) > 0, has_gpu_arms()) << details;
    EXPECT_EQ(planted().result("add", arm).at("kernels").size(), has_gpu_arms() ? 1U : 0U);
  }
}

TEST(AppTolerance, VerifiesAProgramThatAgreesAndFailsItAtZero) {
  const AppRun usual{both_arms() + Words{"--check"} + subject_doing({"rounded"})};
  EXPECT_TRUE(exits_with(usual, 0));
  EXPECT_TRUE(usual.agrees(""));
  const AppRun exact{both_arms() + Words{"--check", "--tolerance", "0"} +
                     subject_doing({"rounded"})};
  EXPECT_TRUE(exits_with(exact, 1));
  EXPECT_TRUE(mentions(exact.reason("rounded", 1), {"(values) has 1e-06 at [0], against 0"}));
}

}  // namespace
}  // namespace gpx::test
