#pragma once

#include <memory>

#include <gpx/bench/workload.hpp>

namespace gpx::workloads::kernel {

std::unique_ptr<bench::Job> prepare_job(const bench::Setup& setup);

}  // namespace gpx::workloads::kernel
