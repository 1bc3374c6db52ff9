#pragma once

#include <string>

#include "src/harness/results/result.hpp"

namespace gpx::bench {

/// Fields may be added to a schema, but never removed or changed.
inline constexpr unsigned result_schema = 1;

std::string to_result_file(const Report& report);

}  // namespace gpx::bench
