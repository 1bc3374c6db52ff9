#include "tests/cli/report/report_tool.hpp"

namespace gpx::test {
namespace {

TEST_F(ReportTool, NamesTheHostThatIsOutOfLine) {
  Words files;
  for (const auto& [host, median] :
       {std::pair{"slow-node", 80}, {"n1", 100}, {"n2", 101}, {"n3", 98}}) {
    files.push_back(file_of({result_of("a", median)}, host));
  }
  const auto text = run("bin/gpx-report", files).output;
  EXPECT_TRUE(mentions(text, {"Devices that are out of line", "slow-node", "0.808x"}));
  EXPECT_EQ(text.find("\nn3"), std::string::npos);
  files.erase(files.begin());
  EXPECT_TRUE(run("bin/gpx-report", files).output.starts_with("No device is out of line"));
}

class ReportFleet : public ReportTool {
 protected:
  /// Three hosts that each hold `results`, after the files that are given.
  Words with_three_hosts(Words files, const std::vector<json>& results) {
    for (const auto* host : {"n1", "n2", "n3"}) {
      files.push_back(file_of(results, host));
    }
    return files;
  }

  /// Checks the summary, which precedes the comparisons with the first file, in each format.
  void expect_not_well(Words files, Phrases phrases) {
    files.insert(files.end(), {"--html", folder / "page.html"});
    const auto text = run("bin/gpx-report", files).output;
    files.emplace_back("--format=markdown");
    for (const auto& all : {text, run("bin/gpx-report", files).output, folder.read("page.html")}) {
      EXPECT_EQ(all.find("No device is out of line"), std::string::npos) << all;
      EXPECT_TRUE(mentions(all.substr(0, all.find("Results compared with")), phrases));
      EXPECT_TRUE(mentions(all, {"Results compared with"}));
    }
  }

  json good = result_of("a", 100);
  json second = result_of("b", 100);
};

TEST_F(ReportFleet, NamesEachMachineThatWasNotJudged) {
  const auto without_device = with(skipped(good), {{"id", "a/"}, {"device", {{"name", ""}}}});
  for (const auto& [results, why] :
       {std::pair{std::vector{failed(good), second}, "failed: it crashed"},
        {{skipped(good), second}, "skipped: it has no images"},
        {{without_device}, "skipped: it has no images"},
        {{good}, "missing"},
        {{}, "no results"},
        {{with(good, {{"workload_version", 2}}), second}, "not comparable: version 2"},
        {{screened_out(good), second}, "screened out"},
        {{with(good, {{"warnings", {"y is all NaN"}}}), second}, "y is all NaN"},
        {{good, second, result_of("extra", 1)}, "fewer than 3 devices"}}) {
    SCOPED_TRACE(why);
    expect_not_well(with_three_hosts({file_of(results, "odd-node")}, {good, second}),
                    {"odd-node", why});
  }
  expect_not_well(with_three_hosts({file_of({good}, "odd-node", {{"interrupted", true}})}, {good}),
                  {"odd-node", "interrupted"});
}

TEST_F(ReportFleet, SaysSoWhenNoMachineRan) {
  expect_not_well(with_three_hosts({}, {failed(good)}), {"Devices that failed", "n1", "n2", "n3"});
  expect_not_well(with_three_hosts({}, {good, failed(second)}), {"Devices that failed", "n3"});
  expect_not_well(with_three_hosts({}, {skipped(good)}), {"left out", "n1", "n2", "n3"});
}

TEST_F(ReportFleet, DoesNotMixData) {
  // The first file records no inputs, so it compares with both kinds of data.
  const auto files = with_three_hosts(
      {file_of({good}, "old-node"),
       file_of({reading(result_of("a", 900), "data", "x.bin", 'b', 16)}, "odd-node")},
      {reading(good, "data", "x.bin", 'a')});
  expect_not_well(files, {"odd-node", "the data differ", "16 bytes", "4096 bytes"});
  EXPECT_TRUE(mentions(run("bin/gpx-report", files).output,
                       {"median device: 4. Out of line among those: 0."}));
}

TEST_F(ReportFleet, IsWellWithTwoKindsOfDeviceAndAFileForEachWorkload) {
  Words files;
  for (const std::string device : {"Old GPU", "New GPU"}) {
    for (const auto* node : {" 1", " 2", " 3"}) {
      for (const std::string workload : {"a", "b"}) {
        const auto id = std::string{workload}.append("/").append(device);
        files.push_back(
            file_of({with(result_of(workload, 100), {{"id", id}, {"device", {{"name", device}}}})},
                    device + node));
      }
    }
  }
  EXPECT_TRUE(run("bin/gpx-report", files).output.starts_with("No device is out of line"));
}

}  // namespace
}  // namespace gpx::test
