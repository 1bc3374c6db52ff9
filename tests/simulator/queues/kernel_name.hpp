// Finds a kernel's name in the code object that the runtime has loaded.
#pragma once

#include <cstdint>
#include <string>

#include "../machine.hpp"

namespace amd_sim {

// ROCr's own copy and fill kernels lie in no code object, and are all called "(ROCr)".
std::string kernel_name(Memory& memory, std::uint64_t kernel_descriptor);

}  // namespace amd_sim
