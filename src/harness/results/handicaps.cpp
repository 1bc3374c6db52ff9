#include "src/harness/results/handicaps.hpp"

#include <algorithm>
#include <iterator>

namespace gpx::bench {

std::vector<Handicap> handicaps_of(const Result& result) {
  const auto& details = result.details;
  std::vector<Handicap> handicaps;
  if (!result.is_ok()) {
    return handicaps;
  }
  if (details.has("emulates_images") && details.has("takes_images")) {
    handicaps.push_back(
        {"emulated images", "gpx keeps the images in plain memory, and samples them in software"});
  }
  if (text_in(details, "compiler").find("without libdevice") != std::string::npos) {
    handicaps.push_back({"no libdevice",
                         "gpx did not find CUDA's libdevice, so it builds maths functions from a "
                         "slower library"});
  }
  return handicaps;
}

std::vector<std::string> handicap_names_of(const Result& result) {
  std::vector<std::string> names;
  std::ranges::transform(handicaps_of(result), std::back_inserter(names), &Handicap::name);
  return names;
}

}  // namespace gpx::bench
