#include "apps/cc/targets.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <gpx/gpx.hpp>

#include "src/base/selector.hpp"
#include "src/base/text.hpp"
#include "src/code/object/bundle_file.hpp"
#include "src/code/request/build_request.hpp"
#include "src/compiler/compile.hpp"

namespace gpx::cc {
namespace {

constexpr std::string_view offline = "opencl-offline";

bool is_architecture(const std::string& target) {
  return target.starts_with("gfx") || target.starts_with("sm_");
}

backend::CodeObject only_object_of(const Bundle& bundle, const std::string& target) {
  return code::parse_bundle_file(bundle.to_bytes(), target).front();
}

}  // namespace

void check_target(const std::string& target) {
  if (!is_architecture(target) && !is_group(target.substr(0, target.find(':')))) {
    throw InvalidArgument{
        fmt::format("unknown target {}; name an architecture such as gfx90a or sm_90, devices such "
                    "as opencl or hip:0, or {}[:gfx90a]",
                    base::quote(target), offline)};
  }
}

bool is_group(const std::string& target) {
  return target == offline || std::ranges::count(backend_names(), target) != 0;
}

bool is_offline(const std::string& target) {
  return target.starts_with(offline);
}

std::vector<std::string> members_of(const std::string& group) {
  std::vector<std::string> members;
  if (group == offline) {
    std::ranges::transform(list_offline_devices(), std::back_inserter(members),
                           [&](const auto& name) { return group + ":" + name; });
  } else {
    base::select_device(query_backend(group), "");
    std::ranges::transform(query_backend(group).devices, std::back_inserter(members),
                           base::selector_of);
  }
  return members;
}

backend::CodeObject build_for(const std::string& target, const Source& source,
                              const BuildOptions& options) {
  if (is_architecture(target)) {
    return compiler::compile(code::make_build_request(source, options), target);
  }
  if (is_offline(target)) {
    return only_object_of(
        compile_for_offline_device(target.substr(offline.size() + 1), source, options), target);
  }
  const auto program = open_device(target).build(source, options);
  auto object = only_object_of(program.bundle(), target);
  for (auto& kernel : object.description.kernels) {
    kernel.info = program.kernel(kernel.symbol).info();
  }
  return object;
}

}  // namespace gpx::cc
