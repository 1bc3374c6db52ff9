#pragma once

#include <optional>
#include <string>
#include <vector>

#include "src/harness/results/short_names.hpp"
#include "src/report/stored_run.hpp"

namespace gpx::bench {

/// A result of a later file beside the baseline's of the same id.
struct Change {
  const Result* before = nullptr;     ///< None if the result is new.
  const Result* after = nullptr;      ///< None if it is missing.
  std::optional<Estimate> speedup{};  ///< None unless both ran, and measure the same thing.
  std::string mismatch{};             ///< If both ran and there is no speed-up, the reason.

  [[nodiscard]] const Result& either_result() const { return before != nullptr ? *before : *after; }
  /// Whether either side was timed only to choose the finalists of a sweep.
  [[nodiscard]] bool is_screened_out() const;
  /// Why there is no speed-up, with any detail after a colon: "missing", "failed: ...".
  [[nodiscard]] std::string why_not_compared() const;
  /// "source changed: k.cl", or nothing if the sources are the same or unknown.
  [[nodiscard]] std::string source_change() const;
};

/// Results that share an id within a file match in their order.
std::vector<Change> changes_between(const StoredRun& baseline, const StoredRun& later);

/// Without their folders, if that leaves them different.
SideNames file_names_of(const StoredRun& baseline, const StoredRun& later);

/// What weakens every comparison of two files: an interrupted run, or different seeds.
std::vector<std::string> cautions_about(const StoredRun& baseline, const StoredRun& later);

/// The reasons to doubt a result that ran: its warnings, and that it differs from its sweep.
std::vector<std::string> doubts_about(const Result& result);

}  // namespace gpx::bench
