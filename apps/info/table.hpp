#pragma once

#include <string>

#include "src/cli/json.hpp"

namespace gpx::info {

/// The result of `survey`, for a terminal.
std::string to_table(const cli::Json& report);

}  // namespace gpx::info
