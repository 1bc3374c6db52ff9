// Runs one dispatch packet, and accounts for it.
#pragma once

#include "../driver/gpu.hpp"
#include "../isa/dispatch.hpp"

namespace amd_sim {

// Adds to the counters, and a line to the file that AMD_SIM_COUNTS names. A Fault names the kernel.
void launch(Gpu& gpu, const Dispatch& dispatch);

}  // namespace amd_sim
