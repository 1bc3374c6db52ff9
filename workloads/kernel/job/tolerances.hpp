#pragma once

#include <string>
#include <utility>
#include <vector>

#include <gpx/bench/values.hpp>

namespace gpx::workloads::kernel {

/// What `--tolerance` and `--ignore` ask for. An infinite tolerance compares nothing.
struct Tolerances {
  double general = 1e-5;
  /// By an argument's name or position. Of two for one argument, the later counts.
  std::vector<std::pair<std::string, double>> of_arguments{};
};

Tolerances read_tolerances(const bench::Values& options);

}  // namespace gpx::workloads::kernel
