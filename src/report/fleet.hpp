#pragma once

#include <optional>
#include <vector>

#include "src/report/stored_run.hpp"

namespace gpx::bench {

/// A result that stands apart from those of the same id on other devices.
struct Outlier {
  const StoredRun* run = nullptr;
  const Result* result = nullptr;
  /// The speed-up over the median device. None if this result failed where others ran.
  std::optional<Estimate> speedup{};
};

/// A figure is an outlier if its whole interval is further from the median device than both 5% and
/// four robust standard deviations of the devices. Nothing if no id is on three devices.
std::optional<std::vector<Outlier>> outliers_in(const std::vector<StoredRun>& runs);

}  // namespace gpx::bench
