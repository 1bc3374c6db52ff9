#include "compiler/compile.hpp"

#include <fmt/core.h>

#include <gpx/error.hpp>

#include "compiler/code_object.hpp"
#include "compiler/hiprtc/exit_codes.hpp"
#include "compiler/target.hpp"
#include "support/install_tree.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace gpx::compiler {
namespace {

using support::quote;

std::filesystem::path helper_for(const std::string& target) {
  const bool is_amd = target.starts_with("gfx");
  if (!is_amd && !target.starts_with("sm_")) {
    throw InvalidArgument{
        fmt::format("unknown target {}; name one like gfx90a or sm_90", quote(target))};
  }
  auto helper = support::plugin_directory() / (is_amd ? "gpx-hiprtc-amd" : "gpx-hiprtc-nvidia");
  if (std::error_code ignored; !std::filesystem::exists(helper, ignored)) {
    throw Unsupported{fmt::format("cannot compile for {}: gpx was built without {}", target,
                                  is_amd ? "ROCm" : "the CUDA toolkit")};
  }
  return helper;
}

}  // namespace

backend::CodeObject compile(const backend::BuildRequest& request, const std::string& target) {
  std::vector<std::string> command{helper_for(target).string(), target};
  command.insert(command.end(), request.options.begin(), request.options.end());
  for (const auto& directory : request.include_directories) {
    command.push_back("-I" + directory.string());
  }
  if (lacks_image_hardware(target)) {
    command.emplace_back("-DGPX_PLAIN_MEMORY_ONLY");
  }
  command.push_back("-I" + (support::plugin_directory() / "include").string());

  const auto [status, output, errors] = support::run_process({.command = command}, request.text);
  const std::string log{support::trim(errors)};
  if (status.signal == 0 && status.code == 0) {
    return parse_code_object(output);
  }
  if (status.code == exit_library_missing) {
    throw Unsupported{fmt::format("cannot compile for {}: {}", target, support::one_line(log))};
  }
  const auto failure = fmt::format("{} does not build for {}", quote(request.name), target);
  if (status.code == exit_refused) {
    throw BuildError{failure, log, {.call = "hiprtcCompileProgram", .name = output}};
  }
  throw BuildError{fmt::format("{}, since the compiler {}", failure, status.describe()), log};
}

}  // namespace gpx::compiler
