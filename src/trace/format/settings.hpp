#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace gpx::trace {

enum class CheckRole { none, record, compare };

/// What `gpx-run app` tells the hooks in one run of a program. It travels in the environment, so
/// the program's children get it too. Both sides are of one build, so it may change at will.
struct Settings {
  /// Of these OpenCL drivers, the program sees one device of one platform.
  std::vector<std::string> drivers{};
  std::string platform_name{};
  std::string platform_version{};  ///< Empty for any.
  std::size_t device = 0;          ///< Its position in the platform.

  /// Takes a trace file from each process, and the binaries.
  std::filesystem::path folder{};
  bool times_commands = false;
  bool traces_calls = false;
  /// Saves the binary of each kernel that is launched, which tells its registers.
  bool saves_binaries = false;

  CheckRole check = CheckRole::none;
  /// Holds the launches that the first arm recorded.
  std::filesystem::path check_folder{};
  std::optional<double> tolerance{};

  std::string captured_kernel{};  ///< Empty for none.
  std::uint64_t captured_launch = 1;
  std::filesystem::path capture_folder{};

  [[nodiscard]] bool inspects_launches() const {
    return check != CheckRole::none || !captured_kernel.empty();
  }

  /// Each as "NAME=VALUE".
  [[nodiscard]] std::vector<std::string> to_environment() const;
  static Settings from_environment();
};

/// The job file that a capture writes.
inline constexpr const char* job_file_name = "launch.job";

}  // namespace gpx::trace
