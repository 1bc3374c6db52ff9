#include "src/icd/objects/context.hpp"

#include <algorithm>
#include <numeric>

#include "src/icd/schedule/exit.hpp"

namespace gpx::icd {

Context::Context(Devices devices, std::vector<cl_context_properties> properties)
    : devices_{std::move(devices)},
      properties_{std::move(properties)},
      service_queues_(devices_.size()) {
  require(devices_.size() <= max_devices, CL_OUT_OF_RESOURCES, "a context has too many devices");
  for (const auto& device : devices_) {
    opened_.push_back(device->open());
  }
}

std::vector<Place> Context::places() const {
  std::vector<Place> all(devices_.size());
  std::iota(all.begin(), all.end(), Place{0});
  return all;
}

Place Context::place_of(cl_device_id device) const {
  const auto found = std::ranges::find(devices_, device, &Device::handle);
  require(found != devices_.end(), CL_INVALID_DEVICE, "the device is not one of the context's");
  return static_cast<Place>(found - devices_.begin());
}

const gpx::Device& Context::opened(Place place) const {
  require_runtime();
  return opened_.at(place);
}

gpx::Queue Context::service_queue(Place place) {
  const std::scoped_lock lock{mutex_};
  auto& queue = service_queues_.at(place);
  if (!queue) {
    queue = opened(place).create_queue();
  }
  return queue;
}

void Context::require_same(const Context& other) const {
  require(&other == this, CL_INVALID_CONTEXT, "two objects are of different contexts");
}

}  // namespace gpx::icd
