#pragma once

#include <optional>
#include <string>
#include <vector>

#include "src/harness/request/request.hpp"

namespace gpx::bench {

/// Nothing if it has answered the command itself: `--help`, `--list` or `--version`.
std::optional<Request> read_command_line(const std::vector<std::string>& arguments,
                                         const std::vector<Workload>& workloads);

}  // namespace gpx::bench
