#pragma once

#include <string>
#include <vector>

#include "src/report/contests.hpp"

/// The parts of the page that say why one side is slower.
namespace gpx::bench {

/// A card for each verdict of faster or slower, from the largest gap down.
std::string finding_cards(const std::vector<Contest>& contests);

/// The kernels with the largest gaps, each with its two assemblies.
std::string assembly_views(const std::vector<Contest>& contests);

}  // namespace gpx::bench
