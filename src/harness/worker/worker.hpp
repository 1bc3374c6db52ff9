#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>

#include <gpx/bench/job.hpp>
#include <gpx/discovery.hpp>

#include "src/harness/results/result.hpp"

namespace gpx::bench {

/// The argument that makes the program a worker.
inline constexpr std::string_view worker_argument = "--gpx-worker";

/// The kernel that stands before and after the run that a profiler is to count.
inline constexpr std::string_view marker_kernel = "gpx_marker";

/// A worker failed, crashed or timed out.
struct WorkerFailure : std::runtime_error {
  WorkerFailure(cli::Outcome kind, const std::string& reason, bool out_of_memory = false)
      : std::runtime_error{reason}, outcome{kind}, is_out_of_memory{out_of_memory} {}

  cli::Outcome outcome;
  bool is_out_of_memory;
};

/// The parts of a Setup that are not in the result's case and arm.
struct JobRequest {
  Values options{};
  std::uint64_t seed = 0;
  std::string shared_file{};
  std::string sweep_file{};
  /// Each timed run then starts with the caches emptied, and is timed by the device's clock.
  bool has_cold_cache = false;
};

struct SampleRequest {
  std::uint64_t repetitions = 1;
  bool warm_up = true;
  bool on_device_clock = false;
};

/// Seconds for the whole batch.
struct Sample {
  double wall = 0;
  double timed = 0;  ///< Equal to `wall`, unless the job has `Job::own_time`.
  std::optional<double> device{};
  double restoring = 0;  ///< On inputs and caches between runs, which the other times leave out.
  double calls = 0;      ///< Spent in `Job::run`, before the wait for the device.
  bool was_suspended = false;  ///< If so, the times may include the pause.
};

/// In a second.
struct Peaks {
  double bytes = 0;
  double flops = 0;
};

struct Counts {
  std::vector<CounterValue> values{};
  std::string mismatch{};  ///< See `Job::check_counters`.
};

/// The parent's end of a worker process. The parent itself never loads a runtime, so a crash or a
/// hang costs one result. Every call may throw WorkerFailure.
class Worker {
 public:
  explicit Worker(std::chrono::duration<double> timeout);
  /// The worker's command follows `launcher`, and both print to the descriptor `log`.
  Worker(std::chrono::duration<double> timeout, std::vector<std::string> launcher, int log);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker();

  BackendInfo query_backend(std::string_view name);

  /// A worker holds one job at a time.
  JobInfo prepare(const Result& result, const JobRequest& request);
  /// Asks again, since a job may learn more about itself by running.
  JobInfo info();
  void poison();
  Sample sample(const SampleRequest& request);
  Check check();
  std::vector<inspect::KernelCode> inspect();
  Counts count(const std::vector<std::string>& names);
  /// For counters that were read from outside; see `Job::check_counters`.
  std::string check_counters(const std::vector<CounterValue>& counters);
  void run_between_markers();
  /// It needs no job.
  Peaks measure_peaks(const Arm& arm);
  /// Frees the job.
  void release();

  /// Lets the worker end by itself, so that profilers and sanitizers can write their reports.
  void dismiss();
  /// The same, but it waits as long as for a request, and fails unless the worker succeeds.
  void dismiss_cleanly();

 private:
  struct Connection;
  std::unique_ptr<Connection> connection_;
};

}  // namespace gpx::bench
