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
  /// Whether each of `report.results` lists its inputs. Those of release 0.1 do not.
  std::vector<bool> records_inputs{};

  /// An entry of the environment; empty if there is none.
  [[nodiscard]] std::string environment_value(const std::string& name) const;
  [[nodiscard]] bool was_interrupted() const { return environment_value("interrupted") == "true"; }
};

/// Throws InvalidArgument for a file that is cut short, damaged, foreign or of a newer schema.
StoredRun parse_result_file(std::string_view text, const std::string& file);

}  // namespace gpx::bench
