#pragma once

#include <functional>

#include "src/harness/results/statistics.hpp"

namespace gpx::benchmark {

struct Runner {
  std::function<void()> run{};
  std::function<void()> wait{};
  double work = 1;  ///< The work of one run, in the row's unit.
  /// Throws if the last run's result is wrong.
  std::function<void()> verify{};
};

struct RaceResult {
  /// The median rates, in work per second.
  double baseline = 0;
  double candidate = 0;
  bench::Estimate speedup{};
};

/// Times batches of the two runners in turn, by the wall clock, and then verifies both. With no
/// `run`, the baseline's `work` is its rate.
RaceResult race(const Runner& baseline, const Runner& candidate);

}  // namespace gpx::benchmark
