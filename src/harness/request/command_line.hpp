#pragma once

#include <optional>
#include <string>
#include <vector>

#include "src/harness/request/request.hpp"

namespace gpx::bench {

/// Returns nothing after `--help`, `--list` or `--version`, which it answers itself.
std::optional<Request> read_command_line(const std::vector<std::string>& arguments,
                                         const std::vector<Workload>& workloads);

}  // namespace gpx::bench
