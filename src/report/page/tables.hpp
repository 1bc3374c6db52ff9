#pragma once

#include <string>
#include <vector>

#include "src/report/contests.hpp"

/// The tables of a page, which have every figure.
namespace gpx::bench {

/// Results that failed or are in doubt.
std::string problem_table(const std::vector<StoredRun>& runs);
/// Many machines, and each later file against the first.
std::string comparison_tables(const std::vector<StoredRun>& runs);
/// For each file: its verdicts, its results, its counters, and what differs between its arms.
std::string result_tables(const std::vector<StoredRun>& runs);

}  // namespace gpx::bench
