#pragma once

#include <string>
#include <vector>

#include "src/cli/exit_status.hpp"
#include "src/hal/program.hpp"
#include "src/inspect/kernel_code.hpp"

namespace gpx::cc {

struct TargetResult {
  std::string target{};
  cli::Outcome outcome = cli::Outcome::ok;
  std::string reason{};
  backend::CodeObject object{};  ///< If the outcome is ok.
  /// For a GPU, one for each of the object's kernels.
  std::vector<inspect::KernelCode> kernels{};
};

std::string to_table(const std::vector<TargetResult>& results);
std::string to_json(const std::string& file, const std::vector<TargetResult>& results);

}  // namespace gpx::cc
