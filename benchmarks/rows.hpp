#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <gpx/device.hpp>

#include "benchmarks/race.hpp"
#include "benchmarks/raw/runtime.hpp"

namespace gpx::benchmark {

struct Row {
  std::string work{};
  std::string baseline{};
  std::string unit{};
  /// The least speed-up that meets the target, where there is one.
  std::optional<double> target{};
  std::function<RaceResult()> measure{};
};

/// `hashcat_rate` is in hashes a second, on the same device.
std::vector<Row> rows_for(const Device& device, raw::Runtime& runtime,
                          std::optional<double> hashcat_rate);

}  // namespace gpx::benchmark
