#pragma once

#include <string>
#include <vector>

#include <gpx/bench/workload.hpp>

#include "src/cli/flags.hpp"

namespace gpx::bench {

std::vector<cli::Flag> general_flags();

/// The pseudo-workload `all`, which runs every workload that needs no operand. It has only a name
/// and a summary.
const Workload& all_workloads();

std::string list_workloads(const std::vector<Workload>& workloads);

/// The general help if `workload` is null.
std::string help_for(const Workload* workload, const std::vector<Workload>& workloads);

}  // namespace gpx::bench
