#include "apps/cc/report.hpp"

#include "src/cli/json.hpp"
#include "src/cli/table.hpp"

namespace gpx::cc {
namespace {

using cli::Json;
using cli::Outcome;

Json encode(const KernelInfo& kernel) {
  return {{"name", kernel.name},
          {"registers", kernel.registers ? Json(*kernel.registers) : Json{}},
          {"spill_bytes", kernel.spill_bytes ? Json(*kernel.spill_bytes) : Json{}},
          {"local_bytes", kernel.local_bytes},
          {"private_bytes", kernel.private_bytes}};
}

std::string cell_of(std::optional<std::size_t> number) {
  return number ? std::to_string(*number) : "-";
}

}  // namespace

std::string to_table(const std::vector<TargetResult>& results) {
  cli::Table table{
      {"target", "kernel", "registers", "spill bytes", "local bytes", "private bytes", "compiler"}};
  for (const auto& result : results) {
    const auto& [compiler, log, kernels, printf_strings] = result.object.description;
    for (const auto& kernel : kernels) {
      const auto& info = kernel.info;
      table.push_back({result.target, info.name, cell_of(info.registers), cell_of(info.spill_bytes),
                       cell_of(info.local_bytes), cell_of(info.private_bytes), compiler});
    }
    if (kernels.empty()) {
      table.push_back({result.target,
                       result.outcome == Outcome::ok
                           ? "(no kernel)"
                           : "(" + std::string{status_of(result.outcome)} + ")",
                       "", "", "", "", compiler});
    }
  }
  return cli::to_aligned_text(table);
}

std::string to_json(const std::string& file, const std::vector<TargetResult>& results) {
  Json report{{"file", file}, {"targets", Json::array()}};
  for (const auto& result : results) {
    const auto& [compiler, log, kernels, printf_strings] = result.object.description;
    Json entry{{"target", result.target},
               {"status", status_of(result.outcome)},
               {"compiler", compiler},
               {"log", log},
               {"kernels", Json::array()}};
    for (const auto& kernel : kernels) {
      entry["kernels"].push_back(encode(kernel.info));
    }
    if (result.outcome != Outcome::ok) {
      entry["reason"] = result.reason;
    }
    report["targets"].push_back(std::move(entry));
  }
  return cli::to_json_text(report);
}

}  // namespace gpx::cc
