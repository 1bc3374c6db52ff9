#pragma once

#include <nlohmann/json.hpp>

#include <gpx/bench/values.hpp>
#include <gpx/device_info.hpp>

namespace gpx::bench {

using Json = nlohmann::ordered_json;

Json encode(const Values& values);
Values decode_values(const Json& json);

/// What identifies a device, and the limits that a workload plans by.
Json encode(const DeviceInfo& device);
DeviceInfo decode_device(const Json& json);

}  // namespace gpx::bench
