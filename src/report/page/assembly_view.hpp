#pragma once

#include <string>

#include "src/harness/results/short_names.hpp"

namespace gpx::bench {

/// Two listings in columns. Lines with the same instruction stand level, and the others are marked.
std::string side_by_side(const std::string& baseline, const std::string& candidate,
                         const SideNames& names);

}  // namespace gpx::bench
