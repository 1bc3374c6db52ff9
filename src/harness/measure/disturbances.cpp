#include "src/harness/measure/disturbances.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "src/harness/measure/gpu_sensors.hpp"

namespace gpx::bench {

void Disturbances::read_clock(const Arm& arm) {
  if (const auto mhz = sensors_of(*arm.device).clock_mhz()) {
    lowest_mhz_ = std::min(lowest_mhz_, *mhz);
    highest_mhz_ = std::max(highest_mhz_, *mhz);
  }
}

void Disturbances::look_for_others(const Arm& arm, std::size_t own) {
  has_others_ = has_others_ || sensors_of(*arm.device).has_more_processes_than(own);
}

std::vector<std::string> Disturbances::warnings(const Arm& arm) const {
  constexpr double steady_share = 0.9;
  std::vector<std::string> warnings;
  if (static_cast<double>(lowest_mhz_) < steady_share * static_cast<double>(highest_mhz_)) {
    warnings.push_back(fmt::format("the clock of {} moved between {} and {} MHz while it was timed",
                                   device_label_of(arm), lowest_mhz_, highest_mhz_));
  }
  if (has_others_) {
    warnings.push_back(fmt::format("another process was using the GPU of {} during the run",
                                   device_label_of(arm)));
  }
  return warnings;
}

}  // namespace gpx::bench
