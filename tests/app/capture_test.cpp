#include <filesystem>

#include "tests/app/app_run.hpp"

namespace gpx::test {
namespace {

class AppCapture : public ::testing::Test {
 protected:
  /// The subject runs in a folder that has its header below it, and ends after its first run.
  [[nodiscard]] base::ProcessOutput capture(const std::string& launch, const std::string& step,
                                            const Words& arm = first_arm()) const {
    std::filesystem::create_directories(folder / "headers");
    folder.write("headers/bias.h", "#define BIAS 11\n");
    return run_command(Words{"env", "-C", folder.path(), in_tree("bin/gpx-run"), "--quick", "app",
                             "--capture", launch + "=the launch"} +
                       arm + subject_doing({step, "exit=1"}));
  }

  [[nodiscard]] base::ProcessOutput replay(const Words& more = {}) const {
    const auto backends = has_gpu_arms() ? both_arms() : first_arm();
    return run("bin/gpx-run",
               Words{"--quick", "--format", "json", "--job", folder / job} + backends + more);
  }

  void expect_verified_replay() const {
    EXPECT_TRUE(mentions(folder.read(job), {"--expect out="}));
    const auto replayed = replay();
    ASSERT_TRUE(exits_with(replayed, 0));
    const auto results = Json::parse(replayed.output).at("results");
    EXPECT_EQ(results.size(), has_gpu_arms() ? 2U : 1U);
    for (const auto& result : results) {
      EXPECT_EQ(standing_of(result), "ok") << result;
    }
  }

  static constexpr const char* job = "the launch/launch.job";
  /// AMD's OpenCL splits options at every space.
  std::string assorted = std::string{"assorted=-I headers -DWORDS='a' -D SUM="} +
                         (has_gpu_arms() ? "1+2" : R"("1 + 2")");
  Folder folder;
};

TEST_F(AppCapture, ReplaysEveryKindOfArgumentWithItsOptionsAndHeaders) {
  const auto captured = capture("assorted:2", assorted);
  ASSERT_TRUE(mentions(captured.errors, {"the launch is captured"}));
  EXPECT_TRUE(mentions(folder.read(job), {"# Launch 2 of assorted", "--offset 32", "--local 16",
                                          "scratch=local:64", "absent=null"}));
  expect_verified_replay();

  const auto planted = replay({"--options", "-UIS_GPX -DIS_GPX=1"});
  EXPECT_TRUE(exits_with(planted, 1));
  EXPECT_TRUE(mentions(planted.errors, {"out[9]"}));
}

TEST_F(AppCapture, ReplaysImagesAndSamplers) {
  ASSERT_TRUE(mentions(capture("shift", "images").errors, {"the launch is captured"}));
  EXPECT_TRUE(mentions(folder.read(job), {"in=image:rgba-unorm8:8x8:@",
                                          "sampler=sampler:nearest,repeat,normalized"}));
  expect_verified_replay();
}

class AppCaptureOnOpenCl : public AppCapture {};

TEST_F(AppCaptureOnOpenCl, KeepsTheHeadersThatWereGivenAsPrograms) {
  ASSERT_TRUE(mentions(capture("assorted", "linked").errors, {"the launch is captured"}));
  EXPECT_EQ(folder.read("the launch/bias.h"), "#define BIAS 11\n");
  expect_verified_replay();
}

TEST_F(AppCaptureOnOpenCl, AWrongKernelStaysWrongInTheJob) {
  const auto captured = capture("wrong:2", "wrong", first_arm() + Words{"--variant", "driver"});
  ASSERT_TRUE(mentions(captured.errors, {"the launch is captured"}));
  expect_verified_replay();
  const auto mended = replay({"--options", "-UIS_GPX -DIS_GPX=0"});
  EXPECT_TRUE(exits_with(mended, 1));
  EXPECT_TRUE(mentions(mended.errors, {"out[17]", "1034", " 34"}));
}

TEST_F(AppCaptureOnOpenCl, ListsTheLaunchesIfThereIsNoSuchOne) {
  const AppRun app{first_arm() + Words{"--capture", "add:4=" + folder / "new"} +
                   subject_doing({"add"})};
  EXPECT_TRUE(fails_in_one_line(app, 2, {"launch 4 of 'add'", "add (3)"}));
  EXPECT_TRUE(folder.names().empty());
}

TEST_F(AppCaptureOnOpenCl, OverwritesNothing) {
  folder.write("mine", "");
  const AppRun app{Words{"--capture", "add=" + folder.path().string()} + subject_doing({"add"})};
  EXPECT_TRUE(fails_in_one_line(app, 2, {"would overwrite"}));
}

}  // namespace
}  // namespace gpx::test
