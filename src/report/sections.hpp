#pragma once

#include <string>
#include <vector>

#include "src/cli/table.hpp"
#include "src/report/stored_run.hpp"

/// The comparisons between result files, independent of the output format.
namespace gpx::bench {

/// One section of the comparison. The table is empty if the heading says it all.
struct Section {
  std::string heading{};
  std::string shared{};  ///< What all rows share, which stands above the table.
  cli::Table table{};
  std::vector<std::string> notes{};
};

/// Sums up the machines if there are many, then compares each later file with the first.
std::vector<Section> sections_in(const std::vector<StoredRun>& runs);

/// A column for each file, with its devices and their drivers.
cli::Table environments_of(const std::vector<StoredRun>& runs);

}  // namespace gpx::bench
