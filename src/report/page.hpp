#pragma once

#include <string>
#include <vector>

#include "src/report/stored_run.hpp"

namespace gpx::bench {

/// One HTML page that needs no other file and runs no script.
std::string to_html(const std::vector<StoredRun>& runs);

}  // namespace gpx::bench
