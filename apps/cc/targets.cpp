#include "apps/cc/targets.hpp"

#include <fmt/core.h>

#include <algorithm>

#include <gpx/backend/plugin.hpp>
#include <gpx/gpx.hpp>

#include "compiler/build_request.hpp"
#include "compiler/bundle_file.hpp"
#include "compiler/compile.hpp"
#include "compiler/target.hpp"
#include "support/selector.hpp"
#include "support/text.hpp"

namespace gpx::cc {
namespace {

constexpr std::string_view offline = "opencl-offline";

bool is_architecture(const std::string& target) {
  return target.starts_with("gfx") || target.starts_with("sm_");
}

std::vector<std::string> offline_targets() {
  auto targets = backend::opencl_plugin().offline_targets();
  if (targets.empty()) {
    throw NoDevice{"no OpenCL platform has offline devices; only AMD's does"};
  }
  return targets;
}

backend::CodeObject build_offline(const std::string& architecture,
                                  const backend::BuildRequest& request) {
  const auto targets = offline_targets();
  const auto found = std::ranges::find_if(
      targets, [&](const auto& target) { return compiler::runs_on(architecture, target); });
  if (found == targets.end()) {
    throw NoDevice{fmt::format("there is no offline device {}; choose from {}",
                               support::quote(architecture), support::join(targets))};
  }
  if (request.language != Language::opencl_c) {
    throw Unsupported{"an OpenCL device takes only opencl-c"};
  }
  return backend::opencl_plugin().compile_offline(request, *found);
}

}  // namespace

void check_target(const std::string& target) {
  if (!is_architecture(target) && !is_group(target.substr(0, target.find(':')))) {
    throw InvalidArgument{
        fmt::format("unknown target {}; name an architecture such as gfx90a or sm_90, devices such "
                    "as opencl or hip:0, or {}[:gfx90a]",
                    support::quote(target), offline)};
  }
}

bool is_group(const std::string& target) {
  return target == offline || std::ranges::count(backend_names(), target) != 0;
}

std::vector<std::string> members_of(const std::string& group) {
  std::vector<std::string> members;
  if (group == offline) {
    std::ranges::transform(offline_targets(), std::back_inserter(members),
                           [&](const auto& name) { return group + ":" + name; });
  } else {
    support::select_device(query_backend(group), "");
    std::ranges::transform(query_backend(group).devices, std::back_inserter(members),
                           support::selector_of);
  }
  return members;
}

backend::CodeObject build_for(const std::string& target, const Source& source,
                              const BuildOptions& options) {
  if (is_architecture(target)) {
    return compiler::compile(compiler::make_build_request(source, options), target);
  }
  if (target.starts_with(offline)) {
    return build_offline(target.substr(offline.size() + 1),
                         compiler::make_build_request(source, options));
  }
  const auto program = open_device(target).build(source, options);
  auto object = compiler::parse_bundle_file(program.bundle().to_bytes(), target).front();
  for (auto& kernel : object.description.kernels) {
    kernel.info = program.kernel(kernel.symbol).info();
  }
  return object;
}

}  // namespace gpx::cc
