#pragma once

#include <string>
#include <vector>

#include "src/cli/table.hpp"
#include "src/report/changes.hpp"

/// What several result files tell a reader, apart from the format.
namespace gpx::bench {

/// A table under its heading. It is empty if the heading says it all.
struct Finding {
  std::string heading{};
  cli::Table table{};
};

/// The devices that are out of line, then each later file against the baseline.
std::vector<Finding> findings_in(const std::vector<StoredRun>& runs);

/// A column for each file, with its devices and their drivers.
cli::Table environments_of(const std::vector<StoredRun>& runs);

/// "sha256 message_size=1024, opencl:0 opencl-c tuned"
std::string title_of(const Result& result);

}  // namespace gpx::bench
