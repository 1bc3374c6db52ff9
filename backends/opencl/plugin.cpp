#include "src/hal/plugin.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "backends/opencl/device.hpp"
#include "backends/opencl/device_info.hpp"
#include "backends/opencl/platforms.hpp"
#include "backends/opencl/program/offline.hpp"
#include "build_id.hpp"

namespace gpx::opencl {
namespace {

std::vector<cl_device_id> list_devices_of(cl_platform_id platform) {
  cl_uint count = 0;
  check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count), "clGetDeviceIDs");
  std::vector<cl_device_id> devices(count);
  check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, devices.data(), nullptr),
        "clGetDeviceIDs");
  return devices;
}

std::string explain(cl_platform_id platform, const Error& error) {
  const auto name = name_of(platform);
  const bool is_pocl = name == "Portable Computing Language";
  return fmt::format("the platform {} offers no device ({}){}", name, error.what(),
                     is_pocl ? "; PoCL needs a writable HOME or POCL_CACHE_DIR" : "");
}

class Plugin final : public backend::Plugin {
 public:
  backend::Inventory list_devices() override {
    backend::Inventory inventory;
    for (auto* const platform : list_platforms()) {
      try {
        for (auto* const device : list_devices_of(platform)) {
          inventory.devices.push_back(describe_device(device));
          devices_.push_back(device);
        }
      } catch (const Error& error) {
        inventory.problems.push_back(explain(platform, error));
      }
    }
    return inventory;
  }

  std::unique_ptr<backend::Device> open(std::size_t position) override {
    return std::make_unique<Device>(create_context(devices_.at(position)), devices_.at(position));
  }

  std::unique_ptr<backend::Device> adopt(const detail::RawDevice& raw,
                                         std::size_t& position) override {
    auto* const context = static_cast<cl_context>(raw.context);
    position = static_cast<std::size_t>(std::ranges::find(devices_, raw.device) - devices_.begin());
    if (position == devices_.size()) {
      throw InvalidArgument{"the cl_device_id is null or a sub-device; gpx adopts whole devices"};
    }
    if (context == nullptr ||
        std::ranges::count(query_list<cl_device_id>(clGetContextInfo, context,
                                                    cl_context_info{CL_CONTEXT_DEVICES}),
                           raw.device) == 0) {
      throw InvalidArgument{"the cl_context does not hold the device"};
    }
    return std::make_unique<Device>(retain("clRetainContext", clRetainContext, context),
                                    devices_[position]);
  }

  std::vector<std::string> offline_targets() override {
    return OfflineDevices{list_platforms()}.targets();
  }

  backend::CodeObject compile_offline(const backend::BuildRequest& request,
                                      const std::string& target) override {
    return OfflineDevices{list_platforms()}.compile(request, target);
  }

 private:
  std::vector<cl_device_id> devices_;
};

}  // namespace
}  // namespace gpx::opencl

const char* gpx_plugin_build_id() {
  return GPX_BUILD_ID;
}

gpx::backend::Plugin* gpx_plugin_create() {
  gpx::opencl::start_loader();
  return new gpx::opencl::Plugin;
}
