#pragma once

#include <string>
#include <vector>

#include "src/report/contests.hpp"

namespace gpx::bench {

/// One HTML page that needs no other file and runs no script.
std::string to_html(const std::vector<StoredRun>& runs, Relation relation);

}  // namespace gpx::bench
