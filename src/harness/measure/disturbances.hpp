#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "src/harness/results/result.hpp"

namespace gpx::bench {

/// What may have moved an arm's figures from outside: its GPU's clock, and other processes.
class Disturbances {
 public:
  /// Call it just after timed work, before the GPU has slowed down to idle.
  void read_clock(const Arm& arm);
  /// `own` is how many of gpx's processes may be using the GPU.
  void look_for_others(const Arm& arm, std::size_t own);

  [[nodiscard]] std::vector<std::string> warnings(const Arm& arm) const;

 private:
  std::size_t lowest_mhz_ = SIZE_MAX;
  std::size_t highest_mhz_ = 0;
  bool has_others_ = false;
};

}  // namespace gpx::bench
