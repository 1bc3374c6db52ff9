#pragma once

#include "bench/request.hpp"

namespace gpx::bench {

/// Where, when and how a run was made.
Values describe_environment(const Request& request);

}  // namespace gpx::bench
