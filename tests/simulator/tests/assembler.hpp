// Assembles the tests' kernels, with comgr.
#pragma once

#include <string>

#include "../machine.hpp"

namespace amd_sim {

// The machine code. Throws std::invalid_argument if the text does not assemble.
std::string assemble(Target target, const std::string& text);

}  // namespace amd_sim
