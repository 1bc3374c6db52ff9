#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "src/report/stored_run.hpp"

namespace gpx::bench {

/// What the regression gate found.
struct Judgement {
  /// What the gate could not judge, or has reason to doubt. None of these fails it.
  std::vector<std::string> warnings{};
  std::vector<std::string> failures{};
  /// The results that are not too slow, or that failed in the baseline and now run.
  std::size_t passed = 0;
  /// The results that have too few blocks on either side to be judged.
  std::size_t without_interval = 0;
  /// The results that a sweep screened out on either side.
  std::size_t screened_out = 0;
};

/// Judges each later run against the first, and allows a slowdown of `percent`.
Judgement judge(const std::vector<StoredRun>& runs, double percent);

}  // namespace gpx::bench
