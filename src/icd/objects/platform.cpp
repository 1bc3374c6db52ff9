#include "src/icd/objects/platform.hpp"

#include <algorithm>
#include <iterator>

#include <gpx/discovery.hpp>

#include "src/base/selector.hpp"
#include "src/base/text.hpp"

namespace gpx::icd {
namespace {

std::vector<DeviceInfo> chosen_devices() {
  if (const auto selectors = base::environment_variable("GPX_ICD_DEVICES")) {
    return base::select_devices(base::split(*selectors, ','), query_backend);
  }
  return query_backend("hip").devices;
}

}  // namespace

std::vector<cl_device_id> handles_of(const Devices& devices) {
  std::vector<cl_device_id> handles(devices.size());
  std::ranges::transform(devices, handles.begin(), &Device::handle);
  return handles;
}

Platform& Platform::instance() {
  static auto* const platform = [] {
    const auto made = make<Platform>();
    made->retain();
    return made.get();
  }();
  return *platform;
}

Platform& Platform::named_by(cl_platform_id handle) {
  require(handle == nullptr || handle == instance().handle(), CL_INVALID_PLATFORM,
          "the platform is not gpx");
  return instance();
}

// It takes no lock: starting a runtime may start a loader, which asks this platform for its
// devices.
const Devices& Platform::devices() {
  if (const auto* known = devices_.load()) {
    return *known;
  }
  auto found = std::make_unique<Devices>();
  for (auto& info : chosen_devices()) {
    found->push_back(make<Device>(std::move(info)));
  }
  if (const Devices* none = nullptr; devices_.compare_exchange_strong(none, found.get())) {
    return *found.release();
  }
  return *devices_.load();
}

Devices Platform::devices_of(cl_device_type type) {
  constexpr cl_device_type known = CL_DEVICE_TYPE_DEFAULT | CL_DEVICE_TYPE_CPU |
                                   CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_ACCELERATOR |
                                   CL_DEVICE_TYPE_CUSTOM;
  require(type == CL_DEVICE_TYPE_ALL || (type & known) != 0, CL_INVALID_DEVICE_TYPE,
          "the device type is unknown");
  const auto& all = devices();
  Devices matching;
  std::ranges::copy_if(all, std::back_inserter(matching), [&](const auto& device) {
    return (type & device->type()) != 0 ||
           ((type & CL_DEVICE_TYPE_DEFAULT) != 0 && device == all.front());
  });
  require(!matching.empty(), CL_DEVICE_NOT_FOUND,
          "no device has that type; gpx-info lists what there is");
  return matching;
}

}  // namespace gpx::icd
