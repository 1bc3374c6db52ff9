#pragma once

#include <string>
#include <vector>

#include <gpx/bench/workload.hpp>

#include "workloads/kernel/expression.hpp"
#include "workloads/kernel/job/signature.hpp"
#include "workloads/kernel/plan/clause.hpp"

namespace gpx::workloads::kernel {

/// One launch of the user's work, built for one arm. A lone kernel is a sequence of one step.
struct Step {
  Kernel kernel{};
  /// The kernel's own parameters, with their names.
  KernelInfo declared{};
  /// Those of the first version, which give the arguments their types and positions.
  KernelInfo original{};
  /// It takes the original's arguments in order, whatever it calls them.
  bool is_twin = false;
  Grid grid{};
  /// The macros and the grid.
  Names names{};
  /// The `--step`, with the bindings of a `--versus`.
  Clause clause{};
  bench::Values details{};
};

struct Steps {
  Program program{};
  std::vector<Step> list{};
  /// The arm's source and headers, after its defines.
  std::string source{};
};

/// Builds the arm's program. In a sweep, throws Unsupported for a case that the device cannot take.
Steps build_steps(const bench::Setup& setup);

}  // namespace gpx::workloads::kernel
