#include "src/runtime/device/plugin_loader.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <gpx/error.hpp>

#include "build_id.hpp"
#include "src/base/os/install_tree.hpp"
#include "src/runtime/lifetime/process_exit.hpp"

namespace gpx::detail {

backend::Plugin& load_plugin(const PluginName& name) {
  const auto path = base::plugin_directory() / name.file;
  if (std::error_code ignored; !std::filesystem::exists(path, ignored)) {
    throw NoDevice{fmt::format("gpx was built without {}", name.runtime)};
  }
  // Local, so that runtimes do not see each other; never unloaded, since their threads live on.
  void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
  if (library == nullptr) {
    throw NoDevice{fmt::format("{} cannot be loaded ({})", name.runtime, dlerror())};
  }
  auto* const build_id =
      reinterpret_cast<decltype(&gpx_plugin_build_id)>(dlsym(library, "gpx_plugin_build_id"));
  auto* const create =
      reinterpret_cast<decltype(&gpx_plugin_create)>(dlsym(library, "gpx_plugin_create"));
  if (build_id == nullptr || create == nullptr || std::string_view{build_id()} != GPX_BUILD_ID) {
    throw NoDevice{fmt::format("{} is from another build of gpx; reinstall it", path.string())};
  }
  auto* plugin = create();
  leak_on_purpose(plugin);
  return *plugin;
}

}  // namespace gpx::detail
