#pragma once

#include "src/runtime/fast_paths/fill_kernels.hpp"
#include "src/runtime/fast_paths/policy.hpp"
#include "src/runtime/fast_paths/staging.hpp"

namespace gpx::detail {

/// The kernels and pinned memory of a device's fast paths. They keep the device open, so its queues
/// own them: if the device did, it could never close.
struct FastPathResources {
  FillKernels fill_kernels;
  Staging staging;
};

}  // namespace gpx::detail
