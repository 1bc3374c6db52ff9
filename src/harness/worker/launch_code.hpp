#pragma once

#include <vector>

#include <gpx/bench/job.hpp>
#include <gpx/device_info.hpp>

#include "src/inspect/kernel_code.hpp"

namespace gpx::bench {

/// The code of each launch, or none unless the device is a GPU of AMD's or NVIDIA's.
std::vector<inspect::KernelCode> inspect_launches(const DeviceInfo& device,
                                                  const std::vector<LaunchInfo>& launches);

}  // namespace gpx::bench
