#include "tests/cli/report/report_tool.hpp"

namespace gpx::test {
namespace {

TEST_F(ReportTool, TheGateNeedsTheWholeIntervalToBeSlower) {
  const auto slower =
      gate({result_of("a", 100), result_of("b", 100)}, {result_of("b", 100), result_of("a", 90)});
  EXPECT_TRUE(exits_with(slower, 1));
  EXPECT_TRUE(mentions(slower.errors, {"a size=4096", "0.900x", "slower"}));
  EXPECT_TRUE(mentions(slower.output, {"0.900x", "1.000x", "same"}));
  EXPECT_TRUE(
      exits_with(gate({result_of("a", 100)}, {result_of("a", 95), result_of("new", 1)}), 0));
  EXPECT_TRUE(exits_with(gate({result_of("a", 100, "lower")}, {result_of("a", 90, "lower")}), 0));
  EXPECT_TRUE(exits_with(gate({result_of("a", 100, "lower")}, {result_of("a", 110, "lower")}), 1));
}

TEST_F(ReportTool, TheGateFailsOnAResultThatIsLost) {
  const auto good = result_of("a", 100);
  auto newer = good;
  newer["workload_version"] = 2;
  EXPECT_TRUE(mentions(gate({good}, {newer}).errors, {"version 2"}));
  for (const auto& after : {std::vector<json>{}, {failed(good)}, {newer}}) {
    EXPECT_TRUE(exits_with(gate({good}, after), 1));
  }
  EXPECT_TRUE(exits_with(gate({failed(good)}, {}), 1));
  EXPECT_TRUE(exits_with(gate({good}, {skipped(good)}), 1));
  EXPECT_TRUE(exits_with(gate({good, good}, {good}), 1));
}

TEST_F(ReportTool, AGateThatCannotJudgeDoesNotPass) {
  auto quick = result_of("a", 50);
  quick["metric"]["blocks"] = {50};
  EXPECT_TRUE(exits_with(gate({result_of("a", 100)}, {quick}), 2));
  EXPECT_TRUE(exits_with(gate({}, {quick}), 77));
}

TEST_F(ReportTool, TheGateFailsOnAnyFailureInTheLaterFile) {
  const auto good = result_of("a", 100);
  const auto other = result_of("b", 100);
  for (const auto& before : {std::vector{good},
                             {good, other},
                             {good, skipped(other)},
                             {good, failed(other)},
                             {good, screened_out(other)}}) {
    const auto output = gate(before, {good, failed(other)});
    EXPECT_TRUE(exits_with(output, 1));
    EXPECT_TRUE(mentions(output.errors, {"b size=4096", "failed: it crashed"}));
  }
  EXPECT_TRUE(exits_with(gate({}, {failed(good)}), 1));
}

TEST_F(ReportTool, TheGatePassesACaseThatWasBrokenAndIsNowRight) {
  const auto good = result_of("a", 100);
  const auto mended = gate({failed(good)}, {good});
  EXPECT_TRUE(exits_with(mended, 0));
  EXPECT_EQ(mended.errors, "");
  EXPECT_TRUE(mentions(mended.output, {"failed in the baseline: it crashed"}));
}

TEST_F(ReportTool, TheGateWarnsOfWhatItCannotJudge) {
  const auto good = result_of("a", 100);
  const auto unverified = with(good, {{"verified", false}});
  const auto warned = with(good, {{"warnings", {"y is all NaN"}}});
  const auto differing = with(good, {{"differs", true}});
  auto noisy = good;
  noisy["metric"]["blocks"] = {40, 45, 50, 55, 110, 120};
  for (const auto& [before, after, warning] :
       {std::tuple{good, noisy, "too wide"},
        {good, unverified, "now unverified"},
        {failed(good), unverified, "is unverified"},
        {good, warned, "y is all NaN"},
        {good, differing, "output differs"},
        {good, reading(good, "data", "x.bin", 'a'), "only one file has digests"},
        {reading(good, "data", "x.bin", 'a'), good, "only one file has digests"}}) {
    const auto output = gate({before}, {after});
    EXPECT_TRUE(exits_with(output, 0));
    EXPECT_TRUE(mentions(output.errors, {"warning: ", warning}));
  }
  for (const auto& unchanged : {good, unverified, warned, differing}) {
    EXPECT_EQ(gate({unchanged}, {unchanged}).errors, "");
  }
}

TEST_F(ReportTool, TheGateWarnsOfAnInterruptedRunAndOfAnotherSeed) {
  const auto good = result_of("a", 100);
  const auto whole = file_of({good}, "here", {{"seed", 1}});
  const auto cut = file_of({good}, "here", {{"seed", 1}, {"interrupted", true}});
  const auto reseeded = file_of({good}, "here", {{"seed", 7}});
  for (const auto& [before, after, warning] :
       {std::tuple{whole, cut, cut + " is of an interrupted"},
        {cut, whole, cut + " is of an interrupted"},
        {whole, reseeded, reseeded + " has seed 7"}}) {
    const auto output = run("bin/gpx-report", {before, after, "--fail-if-slower", "5"});
    EXPECT_TRUE(exits_with(output, 0));
    EXPECT_TRUE(mentions(output.errors, {"warning: " + warning}));
  }
}

TEST_F(ReportTool, RunsOnOtherDataAreNotCompared) {
  const auto good = result_of("a", 100);
  const auto first = reading(good, "data", "w.bin", 'a');
  const auto large = reading(first, "data", "x.bin", 'b', 4194304);
  const auto output = gate({large}, {reading(first, "data", "x.bin", 'c', 4096)});
  EXPECT_TRUE(exits_with(output, 1));
  for (const auto& text : {output.output, output.errors}) {
    EXPECT_TRUE(
        mentions(text, {"not comparable", "'x.bin' (4096 bytes) against 'x.bin' (4194304 bytes)"}));
    EXPECT_EQ(text.find("1.000x"), std::string::npos);
  }
  EXPECT_TRUE(exits_with(gate({large}, {first}), 1));
  EXPECT_TRUE(exits_with(gate({with(good, {{"inputs", json::array()}})}, {first}), 1));
  const auto renamed = gate({first}, {reading(good, "data", "renamed.bin", 'a')});
  EXPECT_TRUE(exits_with(renamed, 0));
  EXPECT_EQ(renamed.errors, "");
}

TEST_F(ReportTool, AChangedSourceIsComparedAndNamed) {
  const auto before = reading(result_of("a", 100), "source", "k.cl", 'a');
  const auto same_speed = gate({before}, {reading(result_of("a", 100), "source", "k.cl", 'b')});
  EXPECT_TRUE(exits_with(same_speed, 0));
  EXPECT_TRUE(mentions(same_speed.output, {"1.000x", "source changed: k.cl"}));
  EXPECT_TRUE(mentions(gate({before}, {reading(result_of("a", 50), "source", "k.cl", 'b')}).errors,
                       {"slower; source changed: k.cl"}));
  EXPECT_EQ(gate({before}, {before}).output.find("source changed"), std::string::npos);
}

TEST_F(ReportTool, AKernelTimedOnItsOwnOutputIsNotComparedWithOneOnFreshInputs) {
  const auto old = result_of("a", 100);
  const auto reused = with(old, {{"details", {{"timed_inputs", "reused"}}}});
  const auto fresh = with(old, {{"details", {{"timed_inputs", "fresh"}}}});
  const auto restored =
      with(old, {{"details", {{"timed_inputs", "fresh"}, {"restored", "y mask"}}}});
  for (const auto& [before, after] :
       {std::pair{old, restored}, {reused, restored}, {restored, reused}}) {
    const auto output = gate({before}, {after});
    EXPECT_TRUE(exits_with(output, 1));
    EXPECT_TRUE(mentions(output.errors, {"its own output", "y mask", "--timed-inputs reused"}));
  }
  for (const auto& [before, after] :
       {std::pair{old, fresh}, {old, reused}, {fresh, restored}, {restored, restored}}) {
    EXPECT_TRUE(exits_with(gate({before}, {after}), 0));
  }
}

TEST_F(ReportTool, TheGateLeavesWhatASweepScreenedOut) {
  const auto best = result_of("best", 100);
  const auto output = gate({best, screened_out(result_of("a", 50)), result_of("b", 90),
                            screened_out(result_of("gone", 10))},
                           {best, result_of("a", 20), screened_out(result_of("b", 30))});
  EXPECT_TRUE(exits_with(output, 0));
  EXPECT_TRUE(
      mentions(output.errors, {"left 3 of the results", "b size=4096", "now screened out"}));
  EXPECT_EQ(output.output.find("missing"), std::string::npos);
  EXPECT_TRUE(exits_with(gate({best}, {screened_out(best)}), 77));
}

}  // namespace
}  // namespace gpx::test
