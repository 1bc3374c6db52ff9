#pragma once

#include <string>
#include <vector>

#include "src/harness/results/result.hpp"

namespace gpx::bench {

/// The names of several cases, split so that a table can print what they share once.
struct CaseLabels {
  /// The workload and the parameters that every result has with one value, such as
  /// "kernel file=k.cl global=1024". It is empty if the workloads differ.
  std::string shared;
  /// The rest of each result's workload and parameters, which may be nothing.
  std::vector<std::string> labels;
};

CaseLabels split_case_labels(const std::vector<const Result*>& results);

}  // namespace gpx::bench
