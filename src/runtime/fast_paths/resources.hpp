#pragma once

#include "src/runtime/fast_paths/fill_kernels.hpp"
#include "src/runtime/fast_paths/policy.hpp"
#include "src/runtime/fast_paths/staging.hpp"

namespace gpx::detail {

/// What a device's fast paths keep. Its queues own it, since it keeps the device open.
struct FastPathResources {
  FillKernels fill_kernels;
  Staging staging;
};

}  // namespace gpx::detail
