// One name for each operation, whatever its encoding or target.
#pragma once

#include <string>
#include <string_view>

namespace amd_sim {

// Drops the suffix that tells the encoding, and gives gfx9's name for what gfx11 only renamed.
std::string common_spelling(std::string_view opcode);

}  // namespace amd_sim
