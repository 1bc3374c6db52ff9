#pragma once

#include <string>
#include <vector>

#include <gpx/bench/values.hpp>

namespace gpx::workloads::kernel {

/// The value of a `--step` or a `--versus`: a kernel or a file, and what is different for it.
struct Clause {
  std::string subject{};
  /// Such as "global" or "name", each as a text.
  bench::Values options{};
  /// "PARAMETER=VALUE"
  std::vector<std::string> bindings{};
};

/// "KERNEL [PARAMETER=VALUE...] [--global G] [--local L] [--offset O] [--flops N] [--bytes N]"
Clause parse_step(const std::string& text);
/// "FILE [--name KERNEL] [--global G] [--local L] [--offset O] [--options TEXT] [--arg P=VALUE]"
Clause parse_versus(const std::string& text);

}  // namespace gpx::workloads::kernel
