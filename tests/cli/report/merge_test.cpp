#include "tests/cli/report/contest_files.hpp"

namespace gpx::test {
namespace {

class Merge : public ReportTool {
 protected:
  base::ProcessOutput merge(const std::vector<json>& contents) {
    Words words{"--merge", "--html", folder / "page.html"};
    for (const auto& file : contents) {
      words.push_back(folder.write(std::to_string(words.size()) + " run.json", file.dump()));
    }
    return run("bin/gpx-report", words);
  }
};

TEST_F(Merge, OpensWithTheWinnerOverAllTheWorkAndMissesNothing) {
  const auto merged =
      merge({contest_file({{"blur", 4}}), contest_file({{"scan", 0.5}, {"sort", 4}, {"sum", 1}})});
  ASSERT_TRUE(exits_with(merged, 0));
  EXPECT_TRUE(merged.output.starts_with("HIP is 1.68x as fast as OpenCL\n")) << merged.output;
  const auto page = folder.read("page.html");
  EXPECT_TRUE(mentions(
      page.substr(0, page.find("<h2>")),
      {"<h1>HIP is 1.68x as fast as OpenCL", "4 cases", "faster in 2, slower in 1, the same in 1",
       "Its largest wins: blur (4.00x); sort (4.00x)", "Its largest losses: scan (0.50x)",
       "<svg"}));
  for (const auto& text : {merged.output, page.substr(page.find("<body>"))}) {
    EXPECT_EQ(text.find("missing"), std::string::npos);
    EXPECT_TRUE(mentions(text, {"HIP spills 96 bytes"}));
  }
}

TEST_F(Merge, NamesTheBaselineWhereThatWinsAndNobodyWithoutIntervals) {
  EXPECT_TRUE(
      merge({contest_file({{"blur", 0.5}})}).output.starts_with("OpenCL is 2.00x as fast as HIP"));
  EXPECT_TRUE(
      merge({contest_file({{"blur", 1}})}).output.starts_with("HIP and OpenCL are equally fast"));
  auto quick = contest_file({{"blur", 2}});
  quick["comparisons"][0]["low"] = nullptr;
  EXPECT_TRUE(mentions(merge({quick}).output, {"Too few blocks"}));
}

TEST_F(Merge, ASweepCountsOnceByItsBestCasesAndAProgramByItsWhole) {
  const auto merged =
      merge({sweep_file({100, 0.01, 4}), program_file(1, {{"blur", 100}, {"scan", 100}})});
  EXPECT_TRUE(mentions(merged.output, {"HIP is 2.00x as fast", "of 2 cases"}));
  EXPECT_TRUE(mentions(folder.read("page.html"),
                       {"<h2>Sweeps", ">TILE=2<", "<h2>Time by kernel", ">blur<"}));
}

TEST_F(Merge, ShowsWhatFailedBesideTheAnswer) {
  auto broken = contest_file({{"scan", 1}});
  broken["results"][1] = failed(broken["results"][1]);
  broken["comparisons"] = json::array();
  const auto merged = merge({contest_file({{"blur", 2}}), broken});
  EXPECT_TRUE(mentions(merged.output, {"it crashed", "count for neither side: 1"}));
  const auto page = folder.read("page.html");
  EXPECT_TRUE(mentions(page.substr(0, page.find("<h2>Findings")),
                       {"count for neither side: 1", "it crashed"}));
}

TEST_F(Merge, SaysWhatTheMeanLeavesOutOrCountsTwice) {
  auto partial = contest_file({{"blur", 2}, {"scan", 8}, {"sort", 1}});
  partial["comparisons"][1]["low"] = nullptr;
  partial["comparisons"].erase(2);
  partial["results"][5] = skipped(partial["results"][5]);
  const auto text = merge({partial, contest_file({{"blur", 2}})}).output;
  EXPECT_TRUE(mentions(text.substr(0, text.find("speed-up")),
                       {"HIP is 2.00x", "without a verdict in 1, which the mean leaves out",
                        "skipped, and so count for neither side: 1", "count again: 2"}));
}

TEST_F(Merge, TakesTheArmsInEitherOrder) {
  auto reversed = contest_file({{"scan", 8}});
  reversed["comparisons"][0] = {
      {"baseline", 1}, {"candidate", 0}, {"speedup", 0.125}, {"low", 0.12}, {"high", 0.13}};
  EXPECT_TRUE(merge({contest_file({{"blur", 2}}), reversed})
                  .output.starts_with("HIP is 4.00x as fast as OpenCL"));
}

TEST_F(Merge, RefusesFiguresThatCannotBe) {
  for (const auto* field :
       {"/comparisons/0/speedup", "/comparisons/0/low", "/results/0/kernels/0/spill_bytes"}) {
    auto file = contest_file({{"blur", 2}});
    file[json::json_pointer{field}] = -1;
    EXPECT_TRUE(fails_in_one_line(merge({file}), 2, {"is damaged"})) << field;
  }
}

TEST_F(Merge, TwoThousandResultsMakeASmallPageWithFewChartsOpen) {
  Speedups speedups;
  for (int index = 0; index < 1000; ++index) {
    speedups.emplace_back("k" + std::to_string(index), 0.5 + (index / 1000.0));
  }
  ASSERT_TRUE(exits_with(merge({contest_file(speedups)}), 0));
  const auto page = folder.read("page.html");
  EXPECT_TRUE(mentions(page, {"964 more", ">k0<", ">k999<", "The first 60 of 1000 cases"}));
  EXPECT_LT(page.size(), 2'000'000U);
  EXPECT_LT(page.find("<details>"), 40'000U);
}

TEST_F(Merge, IsNoGateAndIsSuggestedForFilesWithNothingInCommon) {
  const auto one = folder.write("one.json", contest_file({{"blur", 2}}).dump());
  const auto other = folder.write("other.json", contest_file({{"scan", 2}}).dump());
  EXPECT_TRUE(fails_in_one_line(
      run("bin/gpx-report", {one, other, "--merge", "--fail-if-slower", "5"}), 2, {"--merge"}));
  EXPECT_TRUE(
      mentions(run("bin/gpx-report", {one, other}).output, {"no result in common", "--merge"}));
  EXPECT_TRUE(exits_with(run("bin/gpx-report", {one, other, "--fail-if-slower", "5"}), 1));
}

TEST_F(Merge, WithoutItALaterFileGetsFindingsAgainstTheFirst) {
  const auto built_by = [](double median, const char* compiler) {
    return with(result_of("a", median), {{"details", {{"compiler", compiler}}}});
  };
  EXPECT_TRUE(mentions(gate({built_by(2, "clang 17")}, {built_by(1, "clang 19")}).output,
                       {"2 run.json is slower than 1 run.json", "compiled by clang 19"}));
}

}  // namespace
}  // namespace gpx::test
