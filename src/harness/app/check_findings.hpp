#pragma once

#include <string>
#include <vector>

#include "src/harness/app/arm_runs.hpp"

namespace gpx::bench {

/// What `--check` found on one arm.
struct CheckFindings {
  bool is_verified = false;
  std::string mismatch{};
  std::vector<std::string> warnings{};
};

CheckFindings findings_on_kernel(const std::vector<ArmRuns>& arms, const ArmRuns& arm,
                                 const std::string& kernel);

/// Its mismatch is the first launch of any kernel that differed.
CheckFindings findings_on_program(const std::vector<ArmRuns>& arms, const ArmRuns& arm);

}  // namespace gpx::bench
