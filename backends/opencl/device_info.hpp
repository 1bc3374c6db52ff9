#pragma once

#include <gpx/device_info.hpp>

#include "backends/opencl/api.hpp"

namespace gpx::opencl {

DeviceInfo describe_device(cl_device_id id);

}  // namespace gpx::opencl
