#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <gpx/bench/workload.hpp>

namespace gpx::bench {

/// `gpx-run app`. It has no jobs: `AppMeasurement` runs it in place of a `Schedule`.
GPX_API Workload app_workload();
bool is_app(const Workload& workload);

struct Capture {
  std::string kernel;
  std::uint64_t launch = 1;
  std::filesystem::path folder;
};

struct AppOptions {
  /// Throws InvalidArgument for an option that cannot work, before any run.
  explicit AppOptions(const Values& options);

  /// The program's name without its folder, and its arguments, as a shell would take them.
  [[nodiscard]] std::string command_text() const;

  std::vector<std::string> command;
  std::optional<std::filesystem::path> input;
  int expected_status = 0;
  std::optional<std::filesystem::path> trace;
  bool checks = false;
  std::optional<double> tolerance;
  std::optional<Capture> capture;
};

/// Sets `--stdin -` if gpx-run's own standard input has something for the program.
void pass_on_standard_input(Values& options);

}  // namespace gpx::bench
