#pragma once

#include <optional>
#include <string>
#include <vector>

#include "src/report/stored_run.hpp"

namespace gpx::bench {

/// What gives a figure its meaning, beyond the result's id.
struct MeasuredWork {
  int version = 0;
  std::string unit{};
  Better better = Better::higher;
  /// The files that the work ran on. None if the result file does not record them.
  std::optional<std::vector<Input>> data{};
  /// Whether each timed launch saw what the launch before it had left.
  bool reuses_inputs = true;
  /// The arguments that were reset between timed launches, since the kernel changes them.
  std::string restored{};
};

/// `result` is one of the run's that ran.
MeasuredWork work_of(const StoredRun& run, const Result& result);

/// Why a figure of `work` cannot be compared with one of `reference`, or nothing if it can. The
/// text names `work`'s side first, and calls the other `reference_name`.
std::optional<std::string> mismatch_between(const MeasuredWork& work, const MeasuredWork& reference,
                                            std::string_view reference_name);

/// The result's inputs of one kind, in their order.
std::vector<Input> inputs_of(const Result& result, std::string_view kind);

}  // namespace gpx::bench
