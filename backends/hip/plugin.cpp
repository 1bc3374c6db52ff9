#include "src/hal/plugin.hpp"

#include <fmt/format.h>

#include <gpx/error.hpp>

#include "backends/hip/device.hpp"
#include "backends/hip/device_info.hpp"
#include "backends/hip/platform/platform.hpp"
#include "build_id.hpp"

namespace gpx::hip {
namespace {

class Plugin final : public backend::Plugin {
 public:
  backend::Inventory list_devices() override {
    int count = 0;
    if (const auto status = hipGetDeviceCount(&count); status != hipSuccess || count == 0) {
      throw NoDevice{fmt::format("{} ({})", platform::explain_no_device(), error_name(status))};
    }
    backend::Inventory inventory;
    for (int ordinal = 0; ordinal < count; ++ordinal) {
      inventory.devices.push_back(describe_device(ordinal));
    }
    return inventory;
  }

  std::unique_ptr<backend::Device> open(std::size_t position) override {
    return std::make_unique<Device>(static_cast<int>(position));
  }

  std::unique_ptr<backend::Device> adopt(const detail::RawDevice& raw,
                                         std::size_t& position) override {
    int count = 0;
    check(hipGetDeviceCount(&count), "hipGetDeviceCount");
    if (raw.ordinal < 0 || raw.ordinal >= count) {
      throw NoDevice{fmt::format("HIP has no device {}; it has 0 to {}", raw.ordinal, count - 1)};
    }
    position = static_cast<std::size_t>(raw.ordinal);
    return open(position);
  }
};

}  // namespace
}  // namespace gpx::hip

const char* gpx_plugin_build_id() {
  return GPX_BUILD_ID;
}

gpx::backend::Plugin* gpx_plugin_create() {
  return new gpx::hip::Plugin;
}
