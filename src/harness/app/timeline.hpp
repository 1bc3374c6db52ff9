#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace gpx::bench {

struct TracedRun {
  std::string label;
  std::filesystem::path folder;
};

/// Writes the runs in Chrome's trace format, record by record. Each starts at 0, so that they lie
/// side by side.
void write_timeline(const std::filesystem::path& path, const std::vector<TracedRun>& runs);

}  // namespace gpx::bench
