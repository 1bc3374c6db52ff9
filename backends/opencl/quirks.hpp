#pragma once

#include <gpx/device_info.hpp>

namespace gpx::opencl {

/// Only NVIDIA's own extension gives an "sm_" architecture. The vendor would not tell, since other
/// platforms can drive NVIDIA's GPUs too.
inline bool is_nvidias_driver(const DeviceInfo& device) {
  return device.architecture.starts_with("sm_");
}

/// Likewise, only AMD's own extension gives a "gfx" architecture.
inline bool is_amds_driver(const DeviceInfo& device) {
  return device.architecture.starts_with("gfx");
}

/// Whether a blocking write needs no clFinish. OpenCL 1.2 promises only that the bytes have left
/// the host's memory, not that they have arrived. NVIDIA's driver waits for that, which a
/// conformance test checks, and a clFinish would add 15%.
inline bool completes_blocking_writes(const DeviceInfo& device) {
  return is_nvidias_driver(device);
}

/// PoCL knows an image by its type's name, and reads zeros from one behind a typedef.
inline bool misreads_image_typedefs(const DeviceInfo& device) {
  return device.platform == "Portable Computing Language";
}

}  // namespace gpx::opencl
