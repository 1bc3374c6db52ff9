#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "src/harness/results/result.hpp"

namespace gpx::bench {

/// One arm against the baseline, over the cases of a suite. The numbers index `Report::results`.
struct SuiteMean {
  /// The cases that both arms ran. There is at least one.
  std::vector<Comparison> cases{};
  /// For each other case, a result that failed or was skipped.
  std::vector<std::size_t> left_out{};
  /// The geometric mean of the cases' speed-ups.
  Estimate speedup{};

  [[nodiscard]] const Comparison& slowest() const;
};

/// One for each arm that shares a case with the baseline, which is the first arm that ran any.
std::vector<SuiteMean> suite_means_of(const Report& report);

/// The lines that end a suite's report: what each mean leaves out or owes to gpx, and the mean.
std::vector<std::string> suite_conclusion_of(const Report& report);

}  // namespace gpx::bench
