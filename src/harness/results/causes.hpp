#pragma once

#include <string>
#include <vector>

#include "src/harness/results/findings.hpp"

/// The rules behind the findings. docs/findings.md lists them.
namespace gpx::bench {

/// A smaller difference is not worth a sentence.
inline constexpr double least_weight = 1.05;

struct Side {
  const Result* result = nullptr;
  std::string name;
};

struct Gap {
  Side slow;
  Side fast;
  double factor = 1;
};

/// All that goes against the slow side, in no order.
std::vector<Finding> causes_of_gap(const Gap& gap);

/// Those that the kernels' code shows: spills, occupancy and instructions.
std::vector<Finding> causes_in_code(const Gap& gap);

/// "12,345"
std::string count_text(double count);

}  // namespace gpx::bench
