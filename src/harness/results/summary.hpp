#pragma once

#include <string>
#include <vector>

#include "src/cli/table.hpp"
#include "src/harness/results/result.hpp"

/// The tables and notes of a report, independent of the output format.
namespace gpx::bench {

inline constexpr std::size_t terminal_width = 100;

/// The workload, parameters and arm, as far as all the rows of the summary share them.
std::string heading_of(const Report& report);

/// For each result, the part of its case's name that not all results share.
std::vector<std::string> short_labels_of(const Report& report);

/// Each warning of the result as "Warning for TILE=4: ...", where `label` is a short label. The
/// warning about cards holds for every case, so it names none.
std::vector<std::string> warning_lines(const Result& result, const std::string& label);

/// A row for each result that screening did not drop, without what `heading_of` says.
cli::Table summary_of(const Report& report);

/// For each set of arms, what differs between them and their counters. Cases that agree in all of
/// that share a table. For `app`, it is the table of the kernels.
std::vector<cli::Table> differences_in(const Report& report);

/// What the table's short names stand for, why an arm has no figure, the best of a sweep, and the
/// mean of a suite.
std::vector<std::string> notes_on(const Report& report);

}  // namespace gpx::bench
