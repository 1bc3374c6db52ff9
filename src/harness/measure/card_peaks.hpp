#pragma once

#include <map>
#include <string>
#include <vector>

#include "src/harness/results/result.hpp"
#include "src/harness/worker/worker_pool.hpp"

namespace gpx::bench {

/// The measured peaks of the cards whose results have a rate.
class CardPeaks {
 public:
  /// Measures each device once. A failure costs only the peaks, and gets a note.
  void measure_for(const std::vector<Result>& results, WorkerPool& pool);
  /// Gives each rate the best that any runtime reached on that card, so that the arms' shares
  /// compare.
  void add_to(Result& result) const;

 private:
  std::map<std::string, std::pair<DeviceInfo, Peaks>> by_device_;
};

}  // namespace gpx::bench
