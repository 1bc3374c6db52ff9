#pragma once

#include <gpx/device_info.hpp>

#include "src/cli/json.hpp"

namespace gpx::cli {

/// All but the extensions and the runtime's own properties.
Json encode_device(const DeviceInfo& device);
DeviceInfo decode_device(const Json& json);

}  // namespace gpx::cli
