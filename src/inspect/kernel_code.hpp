#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "src/cli/json.hpp"
#include "src/inspect/instructions.hpp"
#include "src/inspect/occupancy.hpp"

namespace gpx::inspect {

/// What a GPU's code tells of one kernel, with the functions that it calls. docs/findings.md
/// explains each fact.
struct KernelCode {
  using Count = std::optional<std::size_t>;

  std::string name{};
  std::string instruction_set{};  ///< Such as "gfx90a", or "PTX".
  Count registers{};
  Count accumulator_registers{};
  Count scalar_registers{};
  Count spill_bytes{};
  Count private_bytes{};
  Count local_bytes{};
  Count wave_size{};
  Count group_size{};
  Count code_bytes{};
  std::optional<Occupancy> occupancy{};
  std::optional<InstructionCounts> instructions{};
  /// Only of PTX.
  std::optional<OpcodeCounts> costly_instructions{};
  /// The launch runs another build of the kernel, so these facts are not those of the code that
  /// ran.
  bool is_rebuilt = false;
  std::string assembly{};
  std::string why_no_assembly{};
};

cli::Json encode_kernel(const KernelCode& kernel);
KernelCode decode_kernel(const cli::Json& json);

/// "5 of 8"
std::string waves_text(const Occupancy& occupancy);

/// A label and a text for each fact that the kernel has, for tables.
std::vector<std::pair<std::string, std::string>> labelled_facts_of(const KernelCode& kernel);

}  // namespace gpx::inspect
