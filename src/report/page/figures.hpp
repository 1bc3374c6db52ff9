#pragma once

#include <string>
#include <vector>

#include "src/report/contests.hpp"

/// Chooses the charts of a page, and what goes into each.
namespace gpx::bench {

/// The fastest cases of each sweep.
std::string sweep_figures(const std::vector<StoredRun>& runs);
/// The longest kernels of each program.
std::string program_figures(const std::vector<StoredRun>& runs);
/// For work that was measured at several sizes.
std::string size_figures(const std::vector<StoredRun>& runs, Relation relation);
/// The samples of the first cases.
std::string distribution_figures(const std::vector<StoredRun>& runs, Relation relation);

}  // namespace gpx::bench
