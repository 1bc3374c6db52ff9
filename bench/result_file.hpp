#pragma once

#include <string>

#include "bench/result.hpp"

namespace gpx::bench {

/// JSON of schema 1. Fields may be added to it, but never removed or changed.
std::string to_result_file(const Report& report);

}  // namespace gpx::bench
