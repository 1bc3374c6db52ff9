#pragma once

#include <map>
#include <string>
#include <string_view>

namespace gpx::bench {

/// Reads the counter_collection.csv of rocprofv3, and adds up each counter over the dispatches
/// between the two of the kernel `marker`. A counter that not all of those have is left out.
/// Throws RuntimeError for anything unexpected, and if there are no such dispatches.
std::map<std::string, double> sum_between_markers(std::string_view csv, std::string_view marker);

}  // namespace gpx::bench
