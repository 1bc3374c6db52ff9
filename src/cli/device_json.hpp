#pragma once

#include <gpx/device_info.hpp>

#include "src/cli/json.hpp"

namespace gpx::cli {

/// Encodes every field except `extensions` and `properties`.
Json encode_device(const DeviceInfo& device);
DeviceInfo decode_device(const Json& json);

}  // namespace gpx::cli
