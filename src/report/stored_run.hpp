#pragma once

#include <string>
#include <vector>

#include "src/harness/results/result.hpp"

namespace gpx::bench {

/// What a result file holds.
struct StoredRun {
  std::string file{};  ///< As the user typed it.
  Report report{};
  std::vector<std::string> ids{};  ///< The id of each of `report.results`.

  /// An entry of the environment; empty if there is none.
  [[nodiscard]] std::string environment_value(const std::string& name) const;
};

/// Throws InvalidArgument for a file that is cut short, damaged, foreign or of a newer schema.
StoredRun parse_result_file(std::string_view text, const std::string& file);

}  // namespace gpx::bench
