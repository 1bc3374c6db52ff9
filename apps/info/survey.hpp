#pragma once

#include <string>
#include <vector>

#include "src/cli/json.hpp"

namespace gpx::info {

/// Describes every backend and its devices. Each backend is asked in a child process: loading two
/// runtimes may abort a process, and a broken driver must not hide the others.
cli::Json survey();

/// If `survey` started this process, describes the backend that `arguments` name and returns true.
bool answer_parent(const std::vector<std::string>& arguments);

}  // namespace gpx::info
