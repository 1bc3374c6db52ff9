#pragma once

#include <string>
#include <vector>

#include "src/harness/results/result.hpp"

/// Names that fit into a sentence or beside a chart.
namespace gpx::bench {

struct SideNames {
  std::string baseline;
  std::string candidate;

  bool operator==(const SideNames&) const = default;
};

/// Only what tells the two apart: "OpenCL" and "HIP", or "plain" and "tuned".
SideNames short_arm_names(const Arm& baseline, const Arm& candidate);

/// For each result, its kernel, program or workload, and the parameters in which it differs from
/// others of that name: "gemm", "sha256 message_size=64".
std::vector<std::string> short_case_names(const std::vector<const Result*>& results);

/// The kernel, program or workload alone.
std::string subject_of(const Result& result);

}  // namespace gpx::bench
