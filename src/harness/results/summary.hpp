#pragma once

#include <string>
#include <vector>

#include "src/cli/table.hpp"
#include "src/harness/results/result.hpp"

/// The tables and notes of a report, independent of the output format.
namespace gpx::bench {

/// A row for each result.
cli::Table summary_of(const Report& report);

/// For each set of arms, what differs between them and their counters. Cases that agree in all of
/// that share a table.
std::vector<cli::Table> differences_in(const Report& report);

/// What the table's short names stand for, why an arm has no figure, and the best of a sweep.
std::vector<std::string> notes_on(const Report& report);

}  // namespace gpx::bench
