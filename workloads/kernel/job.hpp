#pragma once

#include <memory>

#include <gpx/bench/workload.hpp>

#include "workloads/kernel/signature.hpp"

namespace gpx::workloads::kernel {

/// The user's kernel, built for one arm.
struct Launch {
  Kernel kernel;
  Grid grid;
  /// For a twin, that of the kernel that it was ported from.
  Signature signature;
  bench::Values details;
};

std::unique_ptr<bench::Job> prepare_job(const bench::Setup& setup, Launch launch, double tolerance);

}  // namespace gpx::workloads::kernel
