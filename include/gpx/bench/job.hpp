#pragma once

#include <chrono>
#include <string>

#include <gpx/bench/values.hpp>
#include <gpx/export.hpp>
#include <gpx/program.hpp>
#include <gpx/queue.hpp>

namespace gpx::bench {

struct JobInfo {
  /// The work of one run. Divided by seconds, it gives the workload's unit.
  double work = 0;
  /// What could make two arms unequal; see `describe_launch`.
  Values details{};
  /// False if `run` works on queues of its own, which leaves the device time unknown.
  bool uses_given_queue = true;
};

struct Check {
  /// Empty if the outputs are right; otherwise the first difference.
  std::string mismatch{};
  /// What computed the expected values on the CPU, and how long it took for one run's work.
  std::string reference{};
  std::chrono::duration<double> reference_time{};
};

/// One case, set up on one device. Only `run` is timed.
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
};

/// The compiler, work-group size, registers and spills.
GPX_API Values describe_launch(const Program& program, const Kernel& kernel, const Grid& grid);

}  // namespace gpx::bench
