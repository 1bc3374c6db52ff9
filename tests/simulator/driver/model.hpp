// Which GPU is simulated, and its clocks.
#pragma once

#include <cstdint>
#include <string>

#include "../machine.hpp"

namespace amd_sim {

struct Model {
  Target target;
  const char* name;
  const char* marketing_name;
  std::uint32_t drm_family;
  std::uint32_t address_config;
};

// The one that AMD_SIM_GPU names.
const Model& model();

inline constexpr std::uint64_t gpu_ticks_per_second = 100'000'000;

std::uint64_t system_nanoseconds();
std::uint64_t gpu_ticks();

// Prints one line and aborts, as ROCr does when a real GPU faults.
[[noreturn]] void stop_process(const std::string& reason);

}  // namespace amd_sim
