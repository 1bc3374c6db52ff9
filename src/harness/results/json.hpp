#pragma once

#include <gpx/bench/values.hpp>
#include <gpx/counters.hpp>

#include "src/cli/device_json.hpp"

namespace gpx::bench {

using cli::Json;

Json encode(const Values& values);
Values decode_values(const Json& json);

/// Encodes the counters as an object, keyed by name.
Json encode(const std::vector<CounterValue>& counters);
std::vector<CounterValue> decode_counters(const Json& json);

}  // namespace gpx::bench
