#include "tests/cli/report/report_tool.hpp"

namespace gpx::test {
namespace {

class SuiteReport : public ReportTool {
 protected:
  static json timed(const std::string& kernel, const std::string& backend, double time) {
    return with(result_of("suite", time, "lower"), {{"id", kernel + backend},
                                                    {"case", {{"kernel", kernel}}},
                                                    {"backend", backend},
                                                    {"in_suite", true}});
  }

  std::string report_of(const std::vector<json>& results) {
    const auto output = run("bin/gpx-report", {file_of(results), "--html", folder / "page.html"});
    EXPECT_TRUE(exits_with(output, 0));
    return output.output;
  }
};

TEST_F(SuiteReport, EndsWithTheGeometricMeanOfWhatRanOnBothArms) {
  const auto text = report_of({timed("a", "opencl", 8), timed("a", "hip", 1),  //
                               timed("b", "opencl", 1), timed("b", "hip", 2),  //
                               timed("c", "opencl", 1), failed(timed("c", "hip", 1)),
                               skipped(timed("d", "opencl", 1)), timed("d", "hip", 100)});
  EXPECT_TRUE(text.ends_with(": 2.000x (2.000 to 2.000) faster, over 2 of 4 cases\n")) << text;
  EXPECT_TRUE(mentions(
      text, {"kernel=c (failed on hip:0), kernel=d (skipped on opencl:0)", "kernel=b, at 0.500x"}));
  EXPECT_TRUE(mentions(folder.read("page.html"), {"2.000x", "over 2 of 4 cases"}));
}

TEST_F(SuiteReport, TakesItsIntervalFromTheMeansOfBlocks) {
  auto unsteady = timed("a", "hip", 1);
  unsteady["metric"]["blocks"][2] = 4;
  unsteady["metric"]["blocks"][5] = 1.0 / 9;
  EXPECT_TRUE(mentions(
      report_of({timed("a", "opencl", 1), unsteady, timed("b", "opencl", 1), timed("b", "hip", 1)}),
      {"1.000x (0.500 to 3.000) unclear, over 2 of 2"}));
}

TEST_F(SuiteReport, HasNoMeanForOneArm) {
  EXPECT_TRUE(mentions(report_of({timed("a", "opencl", 1), skipped(timed("a", "hip", 1))}),
                       {"No geometric mean"}));
}

TEST_F(SuiteReport, NamesWhatGpxItselfSlows) {
  const auto on_hip = [](const std::string& kernel, const json& details) {
    return with(timed(kernel, "hip", 1), {{"details", details}});
  };
  const auto text = report_of(
      {timed("a", "opencl", 1), on_hip("a", {{"emulates_images", true}, {"takes_images", true}}),
       timed("b", "opencl", 1), on_hip("b", {{"emulates_images", true}}),  //
       timed("c", "opencl", 1), on_hip("c", {{"compiler", "clang 15 without libdevice"}})});
  EXPECT_TRUE(mentions(
      text, {"  emulated images\n", "  no libdevice\n", "hip:0 is slowed by no libdevice",
             "1 of them with emulated images on hip:0; 1 of them with no libdevice on hip:0"}));
}

}  // namespace
}  // namespace gpx::test
