#pragma once

#include <string>
#include <utility>
#include <vector>

#include "tests/cli/report/report_tool.hpp"

/// Whole result files, with an OpenCL arm and a HIP arm.
namespace gpx::test {

using Speedups = std::vector<std::pair<std::string, double>>;

/// A workload for each name. HIP spills wherever it is slower.
inline json contest_file(const Speedups& speedups) {
  json file{{"schema", 1}, {"environment", json::object()}};
  for (const auto& [name, speedup] : speedups) {
    const auto arm = [&, &name = name](const std::string& backend, double median, int spill_bytes) {
      const json kernel{{"name", name},
                        {"spill_bytes", spill_bytes},
                        {"assembly", "k:\n  s_nop " + backend + "\n  v_" + backend}};
      return with(result_of(name, median),
                  {{"id", name + backend}, {"backend", backend}, {"kernels", {kernel}}});
    };
    const auto first = file["results"].size();
    file["results"].push_back(arm("opencl", 100, 0));
    file["results"].push_back(arm("hip", 100 * speedup, speedup < 1 ? 96 : 0));
    file["comparisons"].push_back({{"baseline", first},
                                   {"candidate", first + 1},
                                   {"speedup", speedup},
                                   {"low", speedup * 0.99},
                                   {"high", speedup * 1.01}});
  }
  return file;
}

/// One case for each speed-up. The last is the best of both arms.
inline json sweep_file(const std::vector<double>& speedups) {
  Speedups cases;
  for (const auto speedup : speedups) {
    cases.emplace_back("kernel", speedup);
  }
  auto file = contest_file(cases);
  for (std::size_t index = 0; index < 2 * cases.size(); ++index) {
    file["results"][index].update(json{{"case", {{"file", "gemm.cl"}, {"-DTILE", index / 2}}},
                                       {"best", index / 2 == cases.size() - 1}});
  }
  file["best_comparisons"] = {file["comparisons"].back()};
  return file;
}

inline json program_file(double speedup, Speedups kernels) {
  kernels.emplace(kernels.begin(), "", speedup);
  auto file = contest_file(kernels);
  for (auto& result : file["results"]) {
    const std::string kernel = result["workload"];
    result.update(json{{"workload", "app"}, {"case", {{"program", "./editor in.png"}}}});
    if (!kernel.empty()) {
      result["case"]["kernel"] = kernel;
    }
  }
  return file;
}

}  // namespace gpx::test
