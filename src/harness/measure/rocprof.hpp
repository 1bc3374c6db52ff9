#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "src/harness/worker/worker.hpp"

namespace gpx::bench {

/// Reads AMD's counters with ROCm's profiler, which starts a worker of its own for each pass.
class Rocprof {
 public:
  /// Nothing unless the device is AMD's GPU and rocprofv3 is installed.
  static std::optional<Rocprof> find_for(const DeviceInfo& device,
                                         std::chrono::duration<double> timeout);

  /// Over one run of the result's job. A failure of the profiler is that of a counter.
  [[nodiscard]] std::vector<CounterValue> count(const Result& result, const JobRequest& job,
                                                const std::vector<std::string>& names) const;

 private:
  Rocprof(std::string program, std::chrono::duration<double> timeout)
      : program_{std::move(program)}, timeout_{timeout} {}

  /// Returns the profiler's table. Throws RuntimeError with its last words.
  [[nodiscard]] std::string profile(const Result& result, const JobRequest& job,
                                    const std::vector<std::string>& counters) const;
  [[nodiscard]] std::vector<CounterValue> count_in_one_pass(
      const Result& result, const JobRequest& job, const std::vector<std::string>& names) const;

  std::string program_;
  std::chrono::duration<double> timeout_;
};

}  // namespace gpx::bench
