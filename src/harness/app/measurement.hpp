#pragma once

#include <optional>

#include "src/base/os/files.hpp"
#include "src/harness/app/arm_runs.hpp"
#include "src/harness/app/program_run.hpp"
#include "src/harness/request/user_files.hpp"

namespace gpx::bench {

/// A whole program on all its arms: a run for `--check` and `--capture`, one that warms the caches,
/// and then one in each block. An arm that fails loses its figures, and the others go on.
class AppMeasurement {
 public:
  AppMeasurement(const Request& request, const UserFiles& files, const BackendQuery& query);

  void run();
  /// Adds what has been measured, even if `run` was interrupted.
  void add_to(Report& report) const;

 private:
  /// Ends the arm if the run fails.
  Profile run_once(std::size_t arm, const trace::Settings& settings, bool shows_output);
  [[nodiscard]] trace::Settings timed_settings(std::size_t arm) const;
  [[nodiscard]] std::vector<std::size_t> running_arms() const;
  void inspect();
  void publish_capture(const Profile& run, const std::filesystem::path& scratch) const;
  void run_blocks();
  void write_trace() const;

  const Request* request_;
  const Task* task_;
  AppOptions options_;
  base::ScratchFolder scratch_;
  std::vector<ArmRuns> arms_;
  std::vector<std::optional<ArmView>> views_;  ///< Of each arm that has a device.
};

}  // namespace gpx::bench
