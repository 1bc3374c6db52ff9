#pragma once

#include <gpx/device_info.hpp>

#include "backends/opencl/api.hpp"

namespace gpx::opencl {

/// What the objects of one open device need of it.
struct Context {
  cl_device_id device;
  DeviceInfo info;
  Owned<cl_context> handle;
  /// For set-up that must not wait behind the user's work.
  Owned<cl_command_queue> service_queue;
};

}  // namespace gpx::opencl
