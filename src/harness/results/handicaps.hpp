#pragma once

#include <string>
#include <vector>

#include "src/harness/results/result.hpp"

namespace gpx::bench {

/// Something of gpx's own that slows an arm, and that a reader would otherwise blame on the
/// runtime.
struct Handicap {
  std::string name;  ///< Short enough for a column.
  std::string explanation;
};

/// They follow from the result's details, so a stored result has them too.
std::vector<Handicap> handicaps_of(const Result& result);

std::vector<std::string> handicap_names_of(const Result& result);

}  // namespace gpx::bench
