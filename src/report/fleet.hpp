#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "src/report/stored_run.hpp"

namespace gpx::bench {

/// A result that stands apart from those of the same id on other devices.
struct Outlier {
  const StoredRun* run = nullptr;
  const Result* result = nullptr;
  Estimate speedup{};  ///< Over the median device.
};

/// A reason, other than its speed, not to call a machine well.
struct Concern {
  const StoredRun* run = nullptr;
  /// The result that it is about, which is another machine's if this one lacks it. None if it is
  /// about the whole file.
  const Result* result = nullptr;
  std::string arm{};  ///< As `label_of` gives it, for this machine's device.
  std::string text{};
};

struct Fleet {
  std::size_t compared = 0;  ///< The results that were compared with their median device.
  std::vector<Outlier> outliers{};
  std::vector<Concern> failures{};
  /// What is skipped, missing, interrupted, not comparable or in doubt.
  std::vector<Concern> gaps{};
};

/// Each result is either compared, or among the failures or gaps. A figure is an outlier if its
/// whole interval is further from the median device than both 5% and four robust standard
/// deviations of the devices. Nothing unless there are three machines, or an id on three devices.
std::optional<Fleet> survey_fleet(const std::vector<StoredRun>& runs);

}  // namespace gpx::bench
