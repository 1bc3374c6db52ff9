#pragma once

#include <string>
#include <vector>

#include "src/cli/json.hpp"

namespace gpx::info {

/// Each backend is asked in a child process: two runtimes may abort one process, and a broken
/// driver must not hide the others.
cli::Json survey();

/// Does such a child's work, if `arguments` are those of one.
bool answer_parent(const std::vector<std::string>& arguments);

}  // namespace gpx::info
