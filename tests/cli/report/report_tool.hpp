#pragma once

#include <nlohmann/json.hpp>

#include <cstdint>
#include <string>
#include <vector>

#include "tests/support/folder.hpp"
#include "tests/support/programs.hpp"

/// Result files that are written by hand, for the tests of gpx-report.
namespace gpx::test {

using nlohmann::json;

/// With the fields that every result file has, and no others.
inline json result_of(const std::string& id, double median, const std::string& better = "higher") {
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

inline json failed(json result) {
  result.update({{"status", "failed"}, {"reason", "it crashed"}, {"metric", nullptr}});
  return result;
}

inline json with(json result, const json& fields) {
  result.update(fields);
  return result;
}

inline json skipped(const json& result) {
  return with(failed(result), {{"status", "skipped"}, {"reason", "it has no images"}});
}

inline json screened_out(json result) {
  result["metric"]["blocks"] = json::array({result["metric"]["median"]});
  return with(result, {{"screened_out", true}});
}

/// Gives the result one more input, whose digest is `digit` throughout.
inline json reading(json result, const std::string& kind, const std::string& name, char digit,
                    std::uint64_t bytes = 4096) {
  result["inputs"].push_back(
      {{"name", name}, {"kind", kind}, {"bytes", bytes}, {"sha256", std::string(64, digit)}});
  return result;
}

class ReportTool : public ::testing::Test {
 protected:
  std::string file_of(const std::vector<json>& results, const std::string& host = "here",
                      const json& environment = json::object()) {
    return folder.write(std::to_string(++files_) + " run.json",
                        json{{"schema", 1},
                             {"environment", with(environment, {{"host", host}})},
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

}  // namespace gpx::test
