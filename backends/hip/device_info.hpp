#pragma once

#include <gpx/device_info.hpp>

namespace gpx::hip {

DeviceInfo describe_device(int ordinal);

}  // namespace gpx::hip
