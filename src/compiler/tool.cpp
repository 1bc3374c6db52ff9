#include "src/compiler/tool.hpp"

#include <fmt/format.h>

#include <gpx/error.hpp>

#include "src/base/os/install_tree.hpp"
#include "src/base/os/process.hpp"
#include "src/base/text.hpp"
#include "src/hal/target.hpp"

namespace gpx::compiler {

std::string helper_path(const char* name, const char* sdk, const std::string& target) {
  const auto helper = base::plugin_directory() / name;
  if (std::error_code ignored; !std::filesystem::exists(helper, ignored)) {
    throw Unsupported{fmt::format("cannot compile for {}: gpx was built without {}", target, sdk)};
  }
  return helper;
}

std::vector<std::string> options_of(const backend::BuildRequest& request,
                                    const std::string& target) {
  auto options = request.options;
  for (const auto& directory : request.include_directories) {
    options.push_back("-I" + directory.string());
  }
  const auto headers = (base::plugin_directory() / "include").string();
  if (request.language == Language::opencl_c) {
    // The user's -Werror is not for gpx's headers.
    options.insert(options.end(), {"-isystem", headers});
  } else {
    options.push_back("-I" + headers);
  }
  if (backend::lacks_image_hardware(target)) {
    options.emplace_back("-DGPX_PLAIN_MEMORY_ONLY");
  }
  return options;
}

ToolOutput run_tool(const std::vector<std::string>& command, const std::string& input,
                    const std::string& name, const std::string& target) {
  auto [status, output, errors] = base::run_process({.command = command}, input);
  const std::string log{base::trim(errors)};
  if (status.signal == 0 && status.code == 0) {
    return {std::move(output), log};
  }
  if (status.code == exit_library_missing) {
    throw Unsupported{fmt::format("cannot compile for {}: {}", target, base::one_line(log))};
  }
  const auto failure = fmt::format("{} does not build for {}", base::quote(name), target);
  const auto tool = std::filesystem::path{command.front()}.filename().string();
  if (status.code == exit_refused || status.code == 1) {
    throw BuildError{
        failure,
        log,
        {.call = tool, .name = status.code == exit_refused ? output : status.describe()}};
  }
  throw BuildError{fmt::format("{}, since {} {}", failure, tool, status.describe()), log};
}

}  // namespace gpx::compiler
