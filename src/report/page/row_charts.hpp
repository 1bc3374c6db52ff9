#pragma once

#include <string>
#include <vector>

#include "src/report/contests.hpp"

/// Charts with a named row for each case.
namespace gpx::bench {

/// Speed-ups with their intervals on a logarithmic axis. Of many, it has the largest wins and
/// losses.
std::string speedup_chart(const std::vector<Match>& matches, const SideNames& names);

/// One case, with a result or null for each arm.
struct BarRow {
  std::string name;
  std::vector<const Result*> results;
};

/// A bar from 0 to each median, with its interval.
std::string bar_chart(const std::vector<BarRow>& rows, const std::vector<std::string>& arms);

}  // namespace gpx::bench
