#pragma once

#include <string>

#include <gpx/device_info.hpp>

#include "backends/hip/api.hpp"

/// What differs between HIP's AMD and NVIDIA platforms.
namespace gpx::hip::platform {

/// Sets the vendor, the platform's name, the versions and the architecture.
void describe(const hipDeviceProp_t& properties, DeviceInfo& info);

/// What is missing when the runtime loads but finds no GPU.
std::string explain_no_device();

}  // namespace gpx::hip::platform
