#pragma once

#include <vector>

#include "src/harness/measure/arms.hpp"
#include "src/harness/measure/card_peaks.hpp"
#include "src/harness/measure/case_measurement.hpp"

namespace gpx::bench {

/// Every case of a request. Each block runs them all, so that a slow minute falls into one block
/// of each case instead of every block of one.
class Schedule {
 public:
  Schedule(const Request& request, const UserFiles& files, BackendQuery query)
      : request_{&request}, files_{&files}, query_{std::move(query)}, pool_{request.timeout} {}

  void run();
  /// Adds what has been measured, even if `run` was interrupted.
  void add_to(Report& report) const;

 private:
  void plan(const Task& task);
  /// Times each case once, and lets only the fastest go on.
  void screen(const Task& task, std::mt19937_64& random);

  const Request* request_;
  const UserFiles* files_;
  BackendQuery query_;
  WorkerPool pool_;
  std::vector<CaseMeasurement> cases_;
  CardPeaks peaks_;
};

}  // namespace gpx::bench
