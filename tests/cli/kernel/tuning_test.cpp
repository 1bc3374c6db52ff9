#include <algorithm>

#include "tests/cli/kernel/run_kernel.hpp"

namespace gpx::test {
namespace {

class RunKernelTuning : public KernelFixture {
 protected:
  [[nodiscard]] std::ptrdiff_t count_with(const char* field) const {
    return std::ranges::count_if(results,
                                 [&](const json& result) { return result.contains(field); });
  }

  /// Sums 96 values in tiles, so a tile that does not divide 96 leaves some out.
  base::ProcessOutput sweep_tiles(const std::string& tiles, Words more = {}) {
    more.insert(more.begin(),
                {"kernel", file_of(R"(KERNEL void k(GLOBAL int* y, GLOBAL const int* x) {
                   for (int i = 0; i < 96 / TILE * TILE; ++i) { *y += x[i]; } })"),
                 "--global=1", "--arg=zeros:1", "--arg=iota:96", "--sweep=TILE=" + tiles});
    return launch(more);
  }
};
GPX_ON_EVERY_TARGET(RunKernelTuning);

TEST_P(RunKernelTuning, ACaseThatDiffersFromTheOthersIsNeverBest) {
  const auto output = sweep_tiles("64,32,48,128");
  EXPECT_TRUE(mentions(output.errors, {"TILE=64: its outputs differ from those of 2 other cases"}));
  ASSERT_EQ(results.size(), 4U);
  for (const std::size_t wrong : {0U, 3U}) {
    EXPECT_TRUE(results[wrong].contains("differs") && !results[wrong].contains("best"));
    EXPECT_EQ(results[wrong].at("verified"), false);
  }
  EXPECT_EQ(results[1].at("checked_against"), "the other cases");
  EXPECT_EQ(count_with("best"), 1);
}

TEST_P(RunKernelTuning, OfTwoAnswersOnlyAnExpectedOutputPicksOne) {
  EXPECT_TRUE(mentions(sweep_tiles("64,32").errors, {"none has a majority"}));
  EXPECT_EQ(count_with("best"), 0);
  EXPECT_TRUE(exits_with(
      sweep_tiles("64,32", {"--expect=y=" + folder.write("y", raw<int>({95 * 48}))}), 1));
  EXPECT_TRUE(results.at(1).contains("best"));
}

TEST_P(RunKernelTuning, GridsArgumentsAndCountsFollowTheSweep) {
  const auto file = file_of(R"(KERNEL void k(GLOBAL int* y, int each, LOCAL(int) spare) {
    for (int i = 0; i < each; ++i) { y[ID(0) * each + i] = ID(0) * each + i + 1; } })");
  ASSERT_TRUE(
      exits_with(launch({"kernel", file, "-DN=64", "--global=N/EACH", "--local=min(8,N/EACH)",
                         "--arg=zeros:N", "--arg=EACH", "--arg=local:4*local",
                         "--sweep=EACH=1,3,16", "--where=N%EACH==0", "--flops=2*N", "--bytes=4*N"}),
                 0));
  ASSERT_EQ(results.size(), 2U);
  EXPECT_EQ(results[1].at("case").at("global"), json::array({4}));
  EXPECT_EQ(results[1].at("case").at("local"), json::array({4}));
  EXPECT_EQ(results[1].at("verified"), true);
  const double microseconds = results[1].at("metric").at("median");
  EXPECT_EQ(results[1].at("rates").at(0).at("unit"), "GFLOP/s");
  EXPECT_NEAR(results[1]["rates"][0].at("median").get<double>() * microseconds, 0.128, 1e-9);
  EXPECT_NEAR(results[1]["rates"].at(1).at("median").get<double>() * microseconds, 0.256, 1e-9);
}

TEST_P(RunKernelTuning, SweepsTheGlobalSizeAndNamesNoBestAmongSizes) {
  ASSERT_TRUE(
      exits_with(launch({"kernel", file_of("KERNEL void k(GLOBAL int* y) { y[ID(0)] = 1; }"),
                         "--sweep=global=1K,2K", "--arg=zeros:global"}),
                 0));
  EXPECT_EQ(results.at(1).at("details").at("global_size"), json::array({2048}));
  EXPECT_EQ(count_with("best") + count_with("differs"), 0);
}

TEST_P(RunKernelTuning, SkipsWhatTheKernelOrTheDeviceCannotTake) {
  if (GetParam().language != Language::opencl_c) {
    GTEST_SKIP() << "the kernel is OpenCL C";
  }
  const auto file = file_of(R"(kernel __attribute__((reqd_work_group_size(4, 1, 1)))
    void k(global int* y, local int* spare) { y[get_global_id(0)] = 1; })");
  ASSERT_TRUE(exits_with(launch({"kernel", file, "--global=8", "--arg=zeros:8", "--arg=local:BYTES",
                                 "--sweep=local=4,8", "--sweep=BYTES=4,1G"}),
                         0));
  std::vector<std::string> statuses;
  for (const auto& result : results) {
    statuses.push_back(result.at("status"));
  }
  EXPECT_EQ(statuses, (Words{"ok", "skipped", "skipped", "skipped"}));
}

TEST_P(RunKernelTuning, ScreensASampleOfAHugeSpaceAndKeepsTheFinalists) {
  Words command{"kernel",        file_of("KERNEL void k(GLOBAL int* y) { *y = 1; }"),
                "--global=1",    "--arg=zeros:1",
                "--where=A0<A1", "--budget=4",
                "--finalists=2"};
  for (int axis = 0; axis < 10; ++axis) {
    command.push_back("--sweep=A" + std::to_string(axis) + "=0,1,2,3,4,5,6,7,8,9");
  }
  ASSERT_TRUE(exits_with(launch(command), 0));
  ASSERT_EQ(results.size(), 4U);
  EXPECT_EQ(count_with("screened_out"), 2);
  for (const auto& result : results) {
    EXPECT_LT(result.at("case").at("-DA0"), result.at("case").at("-DA1"));
    EXPECT_FALSE(result.contains("best") && result.contains("screened_out"));
    EXPECT_EQ(result.at("metric").at("blocks").size(), 1U);
  }
}

TEST_P(RunKernelTuning, VersionsAreArmsThatMustAgreeAndTheirBestAreCompared) {
  const auto first = file_of("KERNEL void k(GLOBAL int* y, int a) { y[ID(0)] = a + SHIFT; }");
  const auto pairs = file_of(
      "KERNEL void two(int a, GLOBAL int* y, int b) { y[2 * ID(0)] = y[2 * ID(0) + 1] = a + b; }",
      "pairs");
  const Words command{"kernel",
                      first,
                      "--global=8",
                      "--arg=zeros:8",
                      "--arg=5",
                      "--options=-DSHIFT=1",
                      "--sweep=local=1,2",
                      "--versus",
                      pairs + " --global 4 --arg b=1"};
  ASSERT_TRUE(exits_with(launch(command), 0));
  EXPECT_TRUE(mentions(results.at(1).at("variant"), {"pairs", "--global 4"}));
  EXPECT_EQ(results[1].at("verified"), true);
  const auto& best = report.at("best_comparisons").at(0);
  EXPECT_EQ(results.at(best.at("baseline").get<std::size_t>()).at("variant"), "default");
  EXPECT_TRUE(results.at(best.at("candidate").get<std::size_t>()).contains("best"));

  auto wrong = command;
  wrong.emplace_back("--versus-options=-DSHIFT=2");
  EXPECT_TRUE(exits_with(launch(wrong), 1));
  EXPECT_TRUE(mentions(results.at(2).at("reason"), {"y[0] is 7"}));
}

TEST_P(RunKernelTuning, ASequenceHasATimeForEachStepAndForTheWhole) {
  // A step that found anything but what the one before it left would write through `none`.
  const auto file = file_of(R"(
    KERNEL void add(GLOBAL int* x, int was, GLOBAL int* none) { if (*x != was) { *none = 1; } *x += 1; }
    KERNEL void copy(GLOBAL int* out, GLOBAL const int* in) { *out = *in * 10; })");
  Words command{"kernel",
                file,
                "--global=1",
                "--arg=x=zeros:1",
                "--arg=y=zeros:1",
                "--arg=none=null",
                "--step=add was=0",
                "--step=add was=1",
                "--step=copy in=x out=y --local 1",
                "--expect=y=" + folder.write("y", raw<int>({20}))};
  ASSERT_TRUE(exits_with(launch(command), 0));
  ASSERT_EQ(results.size(), 4U);
  EXPECT_FALSE(results[0].at("case").contains("step"));
  EXPECT_EQ(results[2].at("case").at("step"), "2:add");
  EXPECT_EQ(results[2].at("details").at("restored"), "x");
  EXPECT_FALSE(results[3].at("details").contains("restored"));
  EXPECT_EQ(results[3].at("verified"), true);

  command.emplace_back("--arg=z=1");
  EXPECT_TRUE(mentions(launch(command).errors, {"no step takes --arg z"}));
}

TEST_P(RunKernelTuning, TheTablePrintsOnceWhatItsRowsShare) {
  const auto table =
      run("bin/gpx-run",
          {"kernel", file_of("KERNEL void k(GLOBAL int* y) { y[ID(0)] = 1; }"), "--device",
           GetParam().selector, "--global=8", "--arg=zeros:8", "--sweep=local=1,2", "--quick"})
          .output;
  EXPECT_EQ(table.find("arguments=zeros:8"), table.rfind("arguments=zeros:8"));
  EXPECT_TRUE(mentions(table, {"global=8 arguments=zeros:8", "\nlocal  ", "Best for"}));
}

}  // namespace
}  // namespace gpx::test
