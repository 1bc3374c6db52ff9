#pragma once

#include <mutex>
#include <vector>

#include "src/icd/objects/destructor_callbacks.hpp"
#include "src/icd/objects/platform.hpp"

namespace gpx::icd {

/// A device's position in its context.
using Place = std::size_t;

class Context : public ObjectOf<cl_context, CL_INVALID_CONTEXT> {
 public:
  /// Residency keeps one bit for each.
  static constexpr std::size_t max_devices = 64;

  Context(Devices devices, std::vector<cl_context_properties> properties);

  [[nodiscard]] const Devices& devices() const { return devices_; }
  [[nodiscard]] const std::vector<cl_context_properties>& properties() const { return properties_; }
  [[nodiscard]] DestructorCallbacks& destructor_callbacks() { return destructor_callbacks_; }

  [[nodiscard]] std::vector<Place> places() const;
  /// Throws unless the device is one of this context's.
  [[nodiscard]] Place place_of(cl_device_id device) const;
  [[nodiscard]] const gpx::Device& opened(Place place) const;
  /// For the driver's own transfers, which must not wait behind the program's work.
  [[nodiscard]] gpx::Queue service_queue(Place place);

  /// Throws unless `other`, the context of some object, is this one.
  void require_same(const Context& other) const;

 private:
  Devices devices_;
  std::vector<cl_context_properties> properties_;
  DestructorCallbacks destructor_callbacks_{*this};
  std::vector<gpx::Device> opened_;
  std::mutex mutex_;
  std::vector<gpx::Queue> service_queues_;
};

}  // namespace gpx::icd
