#pragma once

#include <gpx/device_info.hpp>

namespace gpx::opencl {

/// By its own extension, since other platforms can drive NVIDIA's GPUs too.
inline bool is_nvidias_driver(const DeviceInfo& device) {
  return device.architecture.starts_with("sm_");
}

}  // namespace gpx::opencl
