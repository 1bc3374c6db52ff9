#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <gpx/bench/workload.hpp>

#include "src/harness/worker/device_limits.hpp"
#include "src/harness/worker/worker.hpp"

namespace gpx::bench {

/// A job with its queues, in a worker. It times and counts the job's runs.
class JobRunner {
 public:
  JobRunner(const Workload& workload, const Setup& setup, bool has_cold_cache);

  [[nodiscard]] Job& job() const { return *job_; }
  [[nodiscard]] const Queue& queue() const { return queue_; }

  Sample sample(const SampleRequest& request);
  std::vector<CounterValue> count(const std::vector<std::string>& names);
  /// One run between two launches of `marker_kernel`, for a profiler that sees every launch.
  void run_between_markers();

 private:
  /// A first run may load code or build a kernel of the library's, which must not be counted.
  void run_uncounted();
  /// Returns the number of runs that have their inputs, once the queue is idle.
  std::uint64_t restore_inputs(const Queue& queue, std::uint64_t runs);
  void time_runs(const Queue& queue, std::uint64_t runs, Sample& total);

  Device device_;
  Language language_;
  Queue queue_;
  Queue profiling_queue_;
  std::optional<CacheEvictor> evictor_;
  std::unique_ptr<Job> job_;
};

}  // namespace gpx::bench
