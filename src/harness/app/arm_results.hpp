#pragma once

#include "src/harness/app/arm_runs.hpp"

namespace gpx::bench {

/// The result of `arm`, which is one of `arms`. `model` has what all the results share.
Result program_result(const Result& model, const std::vector<ArmRuns>& arms, const ArmRuns& arm);
Result kernel_result(Result model, const std::vector<ArmRuns>& arms, const ArmRuns& arm,
                     const std::string& name);

}  // namespace gpx::bench
