#pragma once

#include <gpx/bench/workload.hpp>

namespace gpx::workloads {

bench::Workload sha256_workload();

}  // namespace gpx::workloads
