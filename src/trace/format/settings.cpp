#include "src/trace/format/settings.hpp"

#include <fmt/format.h>

#include "src/base/text.hpp"

namespace gpx::trace {
namespace {

constexpr const char* variable_prefix = "GPX_TRACE_";

std::string setting_named(const char* name) {
  return base::environment_variable((std::string{variable_prefix} + name).c_str()).value_or("");
}

std::uint64_t number_named(const char* name) {
  return base::parse_whole_number(setting_named(name)).value_or(0);
}

}  // namespace

std::vector<std::string> Settings::to_environment() const {
  const auto entry = [](const char* name, const auto& value) {
    return fmt::format("{}{}={}", variable_prefix, name, value);
  };
  return {entry("DRIVERS", base::join(drivers, "\n")),
          entry("PLATFORM", platform_name),
          entry("VERSION", platform_version),
          entry("DEVICE", device),
          entry("FOLDER", folder.string()),
          entry("TIMES", static_cast<int>(times_commands)),
          entry("CALLS", static_cast<int>(traces_calls)),
          entry("BINARIES", static_cast<int>(saves_binaries)),
          entry("CHECK", static_cast<int>(check)),
          entry("CHECK_FOLDER", check_folder.string()),
          entry("TOLERANCE", tolerance ? fmt::format("{}", *tolerance) : ""),
          entry("KERNEL", captured_kernel),
          entry("LAUNCH", captured_launch),
          entry("CAPTURE_FOLDER", capture_folder.string())};
}

Settings Settings::from_environment() {
  return {.drivers = base::split(setting_named("DRIVERS"), '\n'),
          .platform_name = setting_named("PLATFORM"),
          .platform_version = setting_named("VERSION"),
          .device = number_named("DEVICE"),
          .folder = setting_named("FOLDER"),
          .times_commands = number_named("TIMES") != 0,
          .traces_calls = number_named("CALLS") != 0,
          .saves_binaries = number_named("BINARIES") != 0,
          .check = static_cast<CheckRole>(number_named("CHECK")),
          .check_folder = setting_named("CHECK_FOLDER"),
          .tolerance = base::parse_real_number(setting_named("TOLERANCE")),
          .captured_kernel = setting_named("KERNEL"),
          .captured_launch = number_named("LAUNCH"),
          .capture_folder = setting_named("CAPTURE_FOLDER")};
}

}  // namespace gpx::trace
