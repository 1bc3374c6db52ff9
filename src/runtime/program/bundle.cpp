#include <fmt/format.h>

#include <gpx/bundle.hpp>

#include "src/base/os/files.hpp"
#include "src/base/os/replace_file.hpp"
#include "src/base/text.hpp"
#include "src/code/object/bundle_file.hpp"
#include "src/hal/target.hpp"
#include "src/runtime/program/bundle_state.hpp"
#include "src/runtime/program/program_state.hpp"

namespace gpx {

using detail::make_bundle;

Bundle detail::make_bundle(std::vector<backend::CodeObject> objects) {
  return Access::wrap<Bundle>(std::make_shared<BundleState>(BundleState{std::move(objects)}));
}

Bundle Bundle::from_file(const std::filesystem::path& path) {
  constexpr std::size_t max_bundle_bytes = std::size_t{2} << 30;
  return make_bundle(
      code::parse_bundle_file(base::read_file(path, max_bundle_bytes), base::quote(path.string())));
}

Bundle Bundle::from_bytes(std::string_view bytes) {
  return make_bundle(code::parse_bundle_file(bytes, "the data"));
}

void Bundle::save(const std::filesystem::path& path) const {
  base::replace_file(path, to_bytes());
}

std::string Bundle::to_bytes() const {
  return code::to_bundle_file(state_of(*this).objects);
}

std::vector<std::string> Bundle::targets() const {
  std::vector<std::string> names;
  for (const auto& object : state_of(*this).objects) {
    names.push_back(object.backend + ":" + object.target);
  }
  return names;
}

Bundle Program::bundle() const {
  auto object = state_of(*this).object().code_object();
  object.compiler_files.clear();
  return make_bundle({std::move(object)});
}

Program Device::load(const Bundle& bundle) const {
  const auto& device = detail::Access::shared_state(*this);
  const auto target = device->backend().target();
  for (const auto& object : state_of(bundle).objects) {
    if (object.backend == info().backend && backend::runs_on(object.target, target)) {
      return detail::make_program(device, device->backend().load(object));
    }
  }
  throw Unsupported{fmt::format("the bundle has no code for {}:{}; it has {}", info().backend,
                                target, base::join(bundle.targets()))};
}

}  // namespace gpx
