#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include <gpx/device_info.hpp>
#include <gpx/error.hpp>
#include <gpx/export.hpp>

#include "src/hal/device.hpp"

/// The interface that a backend implements. The core (src/runtime) has checked every call before it
/// arrives, calls may come from any thread, and failures are thrown as gpx::Error.
namespace gpx::backend {

struct Inventory {
  /// The core sets each `backend` and `index`.
  std::vector<DeviceInfo> devices;
  std::vector<std::string> problems;
};

/// One runtime. Creating it and listing its devices must not load a compiler.
class Plugin : public Interface {
 public:
  [[nodiscard]] virtual Inventory list_devices() = 0;
  /// `position` is the device's place in the inventory.
  [[nodiscard]] virtual std::unique_ptr<Device> open(std::size_t position) = 0;
  /// Opens the user's own device, and sets its `position`.
  [[nodiscard]] virtual std::unique_ptr<Device> adopt(const detail::RawDevice& raw,
                                                      std::size_t& position) = 0;

  /// The architectures that the runtime compiles for without having the device.
  [[nodiscard]] virtual std::vector<std::string> offline_targets() { return {}; }
  [[nodiscard]] virtual CodeObject compile_offline(const BuildRequest& /*request*/,
                                                   const std::string& target) {
    throw Unsupported{"the runtime has no offline device " + target};
  }
};

}  // namespace gpx::backend

extern "C" {
/// Must equal the core's build id, since this interface may change with any build.
GPX_API const char* gpx_plugin_build_id();
/// The result is never deleted: handles in static storage may outlive anything.
GPX_API gpx::backend::Plugin* gpx_plugin_create();
}
