#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <map>
#include <string>
#include <string_view>

namespace gpx::inspect {

/// `special` is division, roots and transcendentals, `memory` is global memory, and `other` is
/// waits, barriers and PTX's parameters.
inline constexpr auto instruction_classes =
    std::to_array<std::string_view>({"vector", "double", "special", "scalar", "memory", "local",
                                     "private", "image", "branch", "other"});

constexpr std::size_t index_of_class(std::string_view name) {
  return static_cast<std::size_t>(std::ranges::find(instruction_classes, name) -
                                  instruction_classes.begin());
}

/// By the index of the class. They are counted in the code, not as they execute.
using InstructionCounts = std::array<std::size_t, instruction_classes.size()>;

/// The name of the instruction on a line of AMD's assembly or of PTX; empty if it has none.
std::string_view opcode_on(std::string_view line);

InstructionCounts count_amd_instructions(std::string_view assembly);
InstructionCounts count_ptx_instructions(std::string_view assembly);

/// How often each occurs, by its name.
using OpcodeCounts = std::map<std::string, std::size_t>;

/// Instructions of PTX that cost far more than one of the machine's: divisions and the like, unless
/// they are approximate and flush subnormal numbers, and queries of an image's size.
OpcodeCounts count_costly_ptx_instructions(std::string_view assembly);

std::size_t total_of(const InstructionCounts& counts);

}  // namespace gpx::inspect
