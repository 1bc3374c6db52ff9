#pragma once

#include <vector>

#include <gpx/device_info.hpp>

#include "backends/opencl/api.hpp"

namespace gpx::opencl {

/// Every query that the platform and the device answer.
std::vector<DeviceProperty> list_properties(cl_platform_id platform, cl_device_id device);

}  // namespace gpx::opencl
