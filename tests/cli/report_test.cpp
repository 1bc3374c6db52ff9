#include <nlohmann/json.hpp>

#include "tests/support/folder.hpp"
#include "tests/support/programs.hpp"

namespace gpx::test {
namespace {

using nlohmann::json;

/// With the fields that every result file has, and no others.
json result_of(const std::string& id, double median, const std::string& better = "higher") {
  std::vector<double> blocks{0.995, 1.005, 1, 1.002, 0.998, 1};
  for (auto& block : blocks) {
    block *= median;
  }
  return {{"id", id},
          {"workload", id},
          {"workload_version", 1},
          {"case", {{"size", 4096}}},
          {"backend", "opencl"},
          {"language", "opencl-c"},
          {"variant", "tuned"},
          {"device", {{"name", "GPU"}}},
          {"status", "ok"},
          {"verified", true},
          {"counters", json::object()},
          {"metric",
           {{"unit", "GB/s"},
            {"better", better},
            {"median", median},
            {"low", blocks[0]},
            {"high", blocks[1]},
            {"blocks", blocks}}}};
}

json failed(json result) {
  result.update({{"status", "failed"}, {"reason", "it crashed"}, {"metric", nullptr}});
  return result;
}

class ReportTool : public ::testing::Test {
 protected:
  std::string file_of(const std::vector<json>& results, const std::string& host = "here") {
    return folder.write(std::to_string(++files_) + " run.json",
                        json{{"schema", 1},
                             {"environment", {{"host", host}}},
                             {"results", results},
                             {"comparisons", json::array()}}
                            .dump());
  }

  base::ProcessOutput gate(const std::vector<json>& before, const std::vector<json>& after) {
    return run("bin/gpx-report", {file_of(before), file_of(after), "--fail-if-slower", "5"});
  }

  Folder folder;

 private:
  int files_ = 0;
};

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
  EXPECT_TRUE(exits_with(gate({failed(good)}, {good}), 1));
  EXPECT_TRUE(exits_with(gate({good, good}, {good}), 1));
}

TEST_F(ReportTool, AGateThatCannotJudgeDoesNotPass) {
  auto quick = result_of("a", 50);
  quick["metric"]["blocks"] = {50};
  EXPECT_TRUE(exits_with(gate({result_of("a", 100)}, {quick}), 2));
  EXPECT_TRUE(exits_with(gate({}, {quick}), 77));
}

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

TEST_F(ReportTool, NamesStayText) {
  const std::string name = "<script>\"x\"|*y*";
  auto result = result_of(name, 1);
  result["device"]["name"] = result["variant"] = result["metric"]["unit"] = name;
  auto larger = result;
  larger["case"]["size"] = 8192;
  const auto output = run("bin/gpx-report", {file_of({result, larger}, name), "--html",
                                             folder / "page.html", "--format=markdown"});
  EXPECT_TRUE(mentions(output.output, {R"(\<script\>"x"\|\*y\*)"}));
  const auto page = folder.read("page.html");
  EXPECT_TRUE(mentions(
      page, {"&#60;script&#62;&#34;x", "Speed against size", "Distributions", "Environment"}));
  EXPECT_EQ(page.find("<script"), std::string::npos);
}

TEST_F(ReportTool, ShowsAResultWithNoNameAndNoCase) {
  auto blank = result_of("", 1234);
  blank["case"] = json::object();
  const auto shown = run("bin/gpx-report", {file_of({blank}), "--html", folder / "page.html"});
  EXPECT_TRUE(exits_with(shown, 0));
  EXPECT_TRUE(mentions(shown.output, {"1234"}));
}

TEST_F(ReportTool, ABadFileGetsOneLineAndNoPage) {
  auto negative = result_of("a", -1);
  auto best_failure = failed(result_of("a", 1));
  best_failure["best"] = true;
  const auto whole = folder.read(std::filesystem::path{file_of({result_of("a", 1)})}.filename());
  for (const auto& [file, cause] :
       {std::pair{folder.write("cut", whole.substr(0, 90)), "cut short"},
        {folder.write("empty", ""), "cut short"},
        {folder.write("foreign", "[1]"), "no result file"},
        {folder.write("newer", R"({"schema": 2})"), "schema 2, from a newer gpx"},
        {folder.write("deep", std::string(100'000, '[')), "32 levels"},
        {file_of({negative}), "result 0: its figures must be positive"},
        {file_of({best_failure}), "cannot be 'best'"},
        {file_of({json::object()}), "'id'"},
        {folder / "absent", "No such file"}}) {
    EXPECT_TRUE(fails_in_one_line(run("bin/gpx-report", {file, "--html", folder / "page.html"}), 2,
                                  {file, cause}));
  }
  EXPECT_FALSE(folder.names().contains("page.html"));
  const auto good = folder.write("good", "\xef\xbb\xbf" + whole + "\r\n");
  EXPECT_TRUE(exits_with(run("bin/gpx-report", {good}), 0));
  EXPECT_TRUE(
      fails_in_one_line(run("bin/gpx-report", {good, "--html", good}), 2, {"would replace"}));
  EXPECT_TRUE(fails_in_one_line(run("bin/gpx-report", {good, "--html", "-"}), 2, {"a page"}));
  EXPECT_TRUE(fails_in_one_line(run("bin/gpx-report", {good, good, "--fail-if-slower=x"}), 2,
                                {"percentage"}));
}

TEST_F(ReportTool, ReadsWhatRanksOfGpxRunWrite) {
  EXPECT_TRUE(exits_with(
      run("bin/gpx-run",
          {"dispatch", "--mode=queued", "--quick", "--output", folder / "{rank}-{local_rank}.json"},
          {"OMPI_COMM_WORLD_RANK=7", "SLURM_LOCALID=3"}),
      0));
  EXPECT_TRUE(
      mentions(run("bin/gpx-report", {folder / "7-3.json"}).output, {"mode=queued", " us "}));
}

}  // namespace
}  // namespace gpx::test
