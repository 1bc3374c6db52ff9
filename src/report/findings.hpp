#pragma once

#include <string>
#include <vector>

#include "src/cli/table.hpp"
#include "src/report/changes.hpp"

/// The comparisons between result files, independent of the output format.
namespace gpx::bench {

/// One section of the comparison. The table is empty if the heading says it all.
struct Finding {
  std::string heading{};
  cli::Table table{};
};

/// Lists the outlier devices, then compares each later file with the first.
std::vector<Finding> findings_in(const std::vector<StoredRun>& runs);

/// A column for each file, with its devices and their drivers.
cli::Table environments_of(const std::vector<StoredRun>& runs);

/// "sha256 message_size=1024, opencl:0 opencl-c tuned"
std::string title_of(const Result& result);

}  // namespace gpx::bench
