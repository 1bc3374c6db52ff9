#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <gpx/bench/values.hpp>
#include <gpx/export.hpp>
#include <gpx/program.hpp>
#include <gpx/queue.hpp>

namespace gpx::bench {

/// A launch that a job makes.
struct LaunchInfo {
  Program program{};
  Kernel kernel{};
  Grid grid{};
  /// The sum of its `local()` arguments.
  std::size_t local_argument_bytes = 0;
};

struct JobInfo {
  /// The work of one run; see `Workload::unit`.
  double work = 0;
  /// Facts that could explain why two arms differ, such as those of `describe_launch`.
  Values details{};
  /// False if `run` works on the host or on queues of its own, which the given queue's clock
  /// misses.
  bool has_device_time = true;
  /// The options of the queue that `poison`, `run` and `check` get.
  QueueOptions queue{};
  /// The least number of runs that are timed together as one sample, where time allows.
  std::uint64_t batch = 1;
  /// The floating-point operations and the bytes moved in one run. Each that is not 0 adds a rate,
  /// GFLOP/s or GB/s, to the result.
  double flops = 0;
  double bytes = 0;
  /// The kernels that a run launches. On a GPU, the result gets their registers, occupancy,
  /// instructions and assembly.
  std::vector<LaunchInfo> launches{};
  /// False if the job's first run takes as long as any other. Only the first block then has runs
  /// that are not timed.
  bool needs_warm_up = true;
};

/// What outputs were compared with.
enum class Basis {
  reference,
  other_arms,  ///< Through `Setup::shared_file`. An arm that runs alone is unverified.
  nothing,
};

struct Check {
  /// Empty if the outputs are right; otherwise the first difference.
  std::string mismatch{};
  /// The name of what gave the expected values, and its time on the CPU for one run's work.
  std::string reference{};
  std::chrono::duration<double> reference_time{};
  Basis basis = Basis::reference;
  /// Reasons to doubt outputs that no comparison has shown to be wrong. A case with one is never
  /// the best of a sweep.
  std::vector<std::string> warnings{};
  /// In a sweep, cases with the same `problem` must have the same outputs, and compete for best.
  std::string problem{};
  /// Any text that is equal for the cases of a problem whose outputs agree; see
  /// `Setup::sweep_file`. If it is empty, the case is not compared with the others.
  std::string answer{};
};

/// One case, set up on one arm. A case is one set of a workload's parameters, such as a message
/// size. An arm is one way to run a case: a device, a language and a variant. Only `run` is timed.
class GPX_API Job {
 public:
  Job() = default;
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  virtual ~Job() = default;

  [[nodiscard]] virtual JobInfo info() const = 0;
  /// Overwrites the outputs, so that only a run that writes them all passes the next check.
  virtual void poison(const Queue& queue) = 0;
  /// Queues the work once. It need not wait.
  virtual void run(const Queue& queue) = 0;
  /// Compares the last run's outputs with the reference.
  [[nodiscard]] virtual Check check(const Queue& queue) = 0;

  /// For a job that times a part of each run itself: how long that took in the last one.
  [[nodiscard]] virtual std::optional<std::chrono::duration<double>> own_time() const { return {}; }
  /// What is wrong with the counters of one run; empty if nothing is.
  [[nodiscard]] virtual std::string check_counters(
      const std::vector<CounterValue>& /*counters*/) const {
    return {};
  }
  /// For a job whose `run` changes its own inputs. It is not timed, and queues work that gives each
  /// of the next runs the original inputs. Returns for how many runs, from 1 to `runs`.
  [[nodiscard]] virtual std::uint64_t restore_inputs(const Queue& /*queue*/, std::uint64_t runs) {
    return runs;
  }
};

/// Returns a launch's compiler, work-group size, registers and spills, for `JobInfo::details`.
GPX_API Values describe_launch(const Program& program, const Kernel& kernel, const Grid& grid);
GPX_API Values describe_launch(const LaunchInfo& launch);

}  // namespace gpx::bench
