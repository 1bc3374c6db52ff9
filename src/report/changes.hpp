#pragma once

#include <optional>
#include <string>
#include <vector>

#include "src/report/stored_run.hpp"

namespace gpx::bench {

/// A result of a later file beside the baseline's of the same id.
struct Change {
  const StoredRun* run = nullptr;     ///< The later file.
  const Result* before = nullptr;     ///< None if the result is new.
  const Result* after = nullptr;      ///< None if it is missing.
  std::optional<Estimate> speedup{};  ///< None unless both ran, and measure the same thing.

  [[nodiscard]] const Result& either_result() const { return before != nullptr ? *before : *after; }
  /// Why there is no speed-up: "missing", "failed: ...".
  [[nodiscard]] std::string why_not_compared() const;
  /// Whether the baseline has a result that was not skipped, yet there is no speed-up: either side
  /// failed, or the later one is missing, skipped or not comparable.
  [[nodiscard]] bool is_lost() const;
  /// Whether the whole interval lies more than `percent` below the baseline's speed.
  [[nodiscard]] bool is_slower_by(double percent) const;
};

/// Compares each later file with the first. Results that share an id within a file match in their
/// order.
std::vector<Change> changes_in(const std::vector<StoredRun>& runs);

/// Whether two results that ran have figures of the same meaning.
bool are_comparable(const Result& one, const Result& other);

}  // namespace gpx::bench
