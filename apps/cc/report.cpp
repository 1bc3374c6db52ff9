#include "apps/cc/report.hpp"

#include <algorithm>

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

cli::Table code_table_of(const std::vector<TargetResult>& results) {
  cli::Table table{{"target", "kernel", "scalar regs", "accum regs", "wave", "occupancy",
                    "limited by", "code bytes", "instructions"}};
  table.front().insert(table.front().end(), inspect::instruction_classes.begin(),
                       inspect::instruction_classes.end());
  const auto unless_zero = [](std::optional<std::size_t> number) {
    return number > 0U ? cell_of(number) : "";
  };
  for (const auto& result : results) {
    for (const auto& kernel : result.kernels) {
      const auto& occupancy = kernel.occupancy;
      const auto instructions = kernel.instructions.value_or(inspect::InstructionCounts{});
      table.push_back({result.target, kernel.name, unless_zero(kernel.scalar_registers),
                       unless_zero(kernel.accumulator_registers), unless_zero(kernel.wave_size),
                       occupancy ? inspect::waves_text(*occupancy) : "",
                       occupancy ? occupancy->limit : "", unless_zero(kernel.code_bytes),
                       unless_zero(inspect::total_of(instructions))});
      std::ranges::transform(instructions, std::back_inserter(table.back()), unless_zero);
    }
  }
  return table.size() > 1 ? cli::without_empty_columns(table) : cli::Table{};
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
  const auto code = code_table_of(results);
  return cli::to_aligned_text(table) + (code.empty() ? "" : "\n" + cli::to_aligned_text(code));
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
    for (std::size_t index = 0; index < kernels.size(); ++index) {
      auto facts =
          result.kernels.empty() ? Json::object() : inspect::encode_kernel(result.kernels[index]);
      facts.erase("assembly");
      facts.update(encode(kernels[index].info));
      entry["kernels"].push_back(std::move(facts));
    }
    if (result.outcome != Outcome::ok) {
      entry["reason"] = result.reason;
    }
    report["targets"].push_back(std::move(entry));
  }
  return cli::to_json_text(report);
}

}  // namespace gpx::cc
