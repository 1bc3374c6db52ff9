#pragma once

#include "src/harness/app/arm_runs.hpp"

namespace gpx::bench {

/// Adds one case for the whole program, and one for each kernel, by the time that it gains or
/// loses. `model` has what all the results share. Every running arm has as many blocks.
void add_app_cases(const Result& model, const std::vector<ArmRuns>& arms, Report& report);

}  // namespace gpx::bench
