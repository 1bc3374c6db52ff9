#pragma once

#include <gpx/bench/workload.hpp>

namespace gpx::workloads {

bench::Workload sha256_workload();
bench::Workload sha256crypt_workload();
bench::Workload image_fill_workload();
bench::Workload counters_workload();
bench::Workload dispatch_workload();
bench::Workload transfer_workload();
bench::Workload bandwidth_workload();
bench::Workload build_workload();
bench::Workload queue_hints_workload();
bench::Workload suite_workload();
bench::Workload kernel_workload();

}  // namespace gpx::workloads
