#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "src/icd/objects/device.hpp"

namespace gpx::icd {

using Devices = std::vector<std::shared_ptr<Device>>;

std::vector<cl_device_id> handles_of(const Devices& devices);

class Platform : public ObjectOf<cl_platform_id, CL_INVALID_PLATFORM> {
 public:
  static Platform& instance();
  /// Null stands for this platform too.
  static Platform& named_by(cl_platform_id handle);

  /// Those that GPX_ICD_DEVICES selects, or else all of HIP's. The first call starts the runtime.
  const Devices& devices();
  /// Throws if `type` is no `cl_device_type`, or if no device has it.
  Devices devices_of(cl_device_type type);

 private:
  std::atomic<const Devices*> devices_{nullptr};
};

}  // namespace gpx::icd
