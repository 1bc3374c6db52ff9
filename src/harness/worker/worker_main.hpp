#pragma once

#include <vector>

#include <gpx/bench/workload.hpp>

namespace gpx::bench {

/// The worker's side: answers requests on standard input until told to end.
void serve_parent(const std::vector<Workload>& workloads);

}  // namespace gpx::bench
