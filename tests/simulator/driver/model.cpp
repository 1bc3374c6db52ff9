#include "model.hpp"

#include <array>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <string_view>

namespace amd_sim {
namespace {

constexpr std::array models{
    Model{Target::gfx90a, "gfx90a", "Simulated AMD gfx90a", 141, 0x2a114042},
    Model{Target::gfx942, "gfx942", "Simulated AMD gfx942", 141, 0x2a114042},
    Model{Target::gfx1100, "gfx1100", "Simulated AMD gfx1100", 145, 0x545}};

const Model& model_from_environment() {
  const char* value = std::getenv("AMD_SIM_GPU");
  const std::string_view name = value != nullptr ? value : "";
  for (const auto& candidate : models) {
    if (candidate.name == name) {
      return candidate;
    }
  }
  stop_process("AMD_SIM_GPU must be gfx90a, gfx942 or gfx1100, not '" + std::string{name} + "'");
}

}  // namespace

const Model& model() {
  static const Model& chosen = model_from_environment();
  return chosen;
}

std::uint64_t system_nanoseconds() {
  timespec now{};
  clock_gettime(CLOCK_BOOTTIME, &now);
  return static_cast<std::uint64_t>(now.tv_sec) * 1'000'000'000 +
         static_cast<std::uint64_t>(now.tv_nsec);
}

std::uint64_t gpu_ticks() {
  return system_nanoseconds() / (1'000'000'000 / gpu_ticks_per_second);
}

void stop_process(const std::string& reason) {
  static_cast<void>(std::fprintf(stderr, "amd-sim: %s\n", reason.c_str()));
  std::abort();
}

}  // namespace amd_sim
