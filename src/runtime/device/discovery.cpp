#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <utility>
#include <variant>

#include <gpx/discovery.hpp>

#include "src/base/selector.hpp"
#include "src/base/text.hpp"
#include "src/runtime/device/device_state.hpp"
#include "src/runtime/device/plugin_loader.hpp"
#include "src/runtime/lifetime/process_exit.hpp"

namespace gpx {
namespace {

struct Origin {
  backend::Plugin* plugin;
  std::size_t position;
};

struct LoadedBackend {
  BackendInfo info;
  std::vector<Origin> origins;  ///< Of each device.
};

void add_devices(LoadedBackend& loaded, backend::Plugin& plugin) {
  auto [devices, problems] = plugin.list_devices();
  for (std::size_t position = 0; position < devices.size(); ++position) {
    devices[position].backend = loaded.info.name;
    devices[position].index = loaded.origins.size();
    loaded.info.devices.push_back(std::move(devices[position]));
    loaded.origins.push_back({&plugin, position});
  }
  loaded.info.problems.insert(loaded.info.problems.end(), problems.begin(), problems.end());
}

/// A plugin that has started, or the reason why it could not.
using Started = std::variant<backend::Plugin*, std::string>;

std::vector<Started> start_plugins(std::string_view name) {
  std::vector<Started> started;
  for (const auto& plugin : detail::plugin_names) {
    try {
      if (plugin.backend == name) {
        started.emplace_back(&detail::load_plugin(plugin));
      }
    } catch (const Error& error) {
      started.emplace_back(error.what());
    }
  }
  return started;
}

LoadedBackend list_backend(std::string_view name, const std::vector<Started>& plugins) {
  LoadedBackend loaded{.info = BackendInfo{.name = std::string{name}}, .origins = {}};
  for (const auto& plugin : plugins) {
    try {
      if (const auto* problem = std::get_if<std::string>(&plugin)) {
        loaded.info.problems.push_back(*problem);
      } else {
        add_devices(loaded, *std::get<backend::Plugin*>(plugin));
      }
    } catch (const Error& error) {
      loaded.info.problems.emplace_back(error.what());
    }
  }
  detail::watch_for_exit();
  return loaded;
}

/// While it lives, this thread is loading a backend. An OpenCL loader may then ask gpx's own driver
/// for devices, which must neither wait for this thread nor bring in a second runtime.
class Loading {
 public:
  Loading() {
    if (std::exchange(is_loading, true)) {
      throw NoDevice{"gpx lists no devices while it loads a backend"};
    }
  }
  Loading(const Loading&) = delete;
  Loading& operator=(const Loading&) = delete;
  ~Loading() { is_loading = false; }

 private:
  static inline thread_local bool is_loading = false;
};

const LoadedBackend& backend_named(std::string_view name) {
  const auto& names = base::known_backends;
  const auto* known = std::ranges::find(names, name);
  if (known == names.end()) {
    throw InvalidArgument{fmt::format("unknown backend {}; use {}", base::quote(name),
                                      base::join(backend_names(), " or "))};
  }
  struct Slot {
    std::mutex mutex;
    /// Never destroyed, so that it serves static objects' destructors too.
    std::atomic<const LoadedBackend*> loaded{nullptr};
  };
  static std::array<Slot, base::known_backends.size()> slots;
  auto& [mutex, loaded] = slots.at(static_cast<std::size_t>(known - names.begin()));
  if (loaded == nullptr) {
    const Loading loading;
    // Before the lock: a plugin waits for its loader, in which another thread may be calling gpx.
    const auto plugins = start_plugins(name);
    const std::scoped_lock lock{mutex};
    if (loaded == nullptr) {
      loaded = new LoadedBackend{list_backend(name, plugins)};
    }
  }
  return *loaded;
}

Device wrap_device(DeviceInfo info, std::unique_ptr<backend::Device> device,
                   const DeviceOptions& options) {
  detail::watch_for_exit();
  return detail::Access::wrap<Device>(
      std::make_shared<detail::DeviceState>(std::move(info), std::move(device), options));
}

DeviceInfo select(std::string_view text) {
  if (text.empty()) {
    return base::select_best_device(query_backend);
  }
  const auto selector = base::parse_selector(text);
  return base::select_device(query_backend(selector.backend), selector.which);
}

}  // namespace

std::vector<std::string> backend_names() {
  return {base::known_backends.begin(), base::known_backends.end()};
}

const BackendInfo& query_backend(std::string_view name) {
  return backend_named(name).info;
}

std::vector<DeviceInfo> list_devices() {
  std::vector<DeviceInfo> devices;
  for (const auto& name : backend_names()) {
    const auto& found = query_backend(name).devices;
    devices.insert(devices.end(), found.begin(), found.end());
  }
  return devices;
}

Device open_device(std::string_view selector, const DeviceOptions& options) {
  detail::refuse_forked_child();
  auto info = select(selector.empty() ? base::environment_variable("GPX_DEVICE").value_or("")
                                      : std::string{selector});
  const auto [plugin, position] = backend_named(info.backend).origins.at(info.index);
  return wrap_device(std::move(info), plugin->open(position), options);
}

Device detail::adopt_device(std::string_view backend, const RawDevice& raw,
                            const DeviceOptions& options) {
  // A program links one HIP platform, and a machine rarely has GPUs of both.
  const auto& [info, origins] = backend_named(backend);
  auto* const plugin = origins.at(base::select_device(info, "").index).plugin;
  std::size_t position = 0;
  auto device = plugin->adopt(raw, position);
  const auto first = std::ranges::find(origins, plugin, &Origin::plugin) - origins.begin();
  return wrap_device(info.devices.at(static_cast<std::size_t>(first) + position), std::move(device),
                     options);
}

}  // namespace gpx
