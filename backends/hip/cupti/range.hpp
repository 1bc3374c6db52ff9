#pragma once

#include <cuda.h>

#include <functional>
#include <vector>

#include "backends/hip/cupti/metrics.hpp"

namespace gpx::cupti {

/// Runs `run_pass` as one range, once for each of `passes`, and returns the raw counts.
Blob profile_range(CUcontext context, const Blob& passes, std::vector<const char*> names,
                   const std::function<void()>& run_pass);

}  // namespace gpx::cupti
