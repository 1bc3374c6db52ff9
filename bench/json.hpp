#pragma once

#include <gpx/bench/values.hpp>

#include "support/device_json.hpp"

namespace gpx::bench {

using support::Json;

Json encode(const Values& values);
Values decode_values(const Json& json);

}  // namespace gpx::bench
