#pragma once

#include <string>
#include <vector>

#include <gpx/bench/values.hpp>

namespace gpx::workloads::kernel {

/// Notes on options that are valid, but that have no effect or hardly mean what the user meant.
/// `source` is the text of every source file and header.
std::vector<std::string> advise(const bench::Values& options, const std::string& source);

}  // namespace gpx::workloads::kernel
