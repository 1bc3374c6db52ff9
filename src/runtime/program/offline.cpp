#include <fmt/format.h>

#include <algorithm>

#include <gpx/offline.hpp>

#include "src/base/text.hpp"
#include "src/code/request/build_request.hpp"
#include "src/hal/target.hpp"
#include "src/runtime/device/plugin_loader.hpp"
#include "src/runtime/program/bundle_state.hpp"

namespace gpx {
namespace {

backend::Plugin& offline_plugin() {
  static auto& plugin = detail::load_plugin(detail::opencl_plugin);
  return plugin;
}

}  // namespace

std::vector<std::string> list_offline_devices() {
  auto targets = offline_plugin().offline_targets();
  if (targets.empty()) {
    throw NoDevice{"no OpenCL platform has offline devices; only AMD's does"};
  }
  return targets;
}

Bundle compile_for_offline_device(std::string_view architecture, const Source& source,
                                  const BuildOptions& options) {
  const auto targets = list_offline_devices();
  const auto found = std::ranges::find_if(
      targets, [&](const auto& target) { return backend::runs_on(architecture, target); });
  if (found == targets.end()) {
    throw NoDevice{fmt::format("there is no offline device {}; choose from {}",
                               base::quote(architecture), base::join(targets))};
  }
  if (source.language() != Language::opencl_c) {
    throw Unsupported{"an OpenCL device takes only opencl-c"};
  }
  auto object = offline_plugin().compile_offline(code::make_build_request(source, options), *found);
  object.compiler_files.clear();
  return detail::make_bundle({std::move(object)});
}

}  // namespace gpx
