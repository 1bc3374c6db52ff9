#pragma once

#include <utility>

#include <gpx/device_info.hpp>

namespace gpx::hip {

/// The numbers of the highest and the lowest stream priority.
std::pair<int, int> priority_range(int ordinal);

DeviceInfo describe_device(int ordinal);

}  // namespace gpx::hip
