#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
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

using Findings = std::vector<Finding>;

/// All that goes against the slow side, in no order.
std::vector<Finding> causes_of_gap(const Gap& gap);

/// Those that the kernels' code shows: spills, occupancy and instructions.
std::vector<Finding> causes_in_code(const Gap& gap);

void add_maths_options(const Gap& gap, Findings& findings);
/// What the user made differ. It comes after what it changed, which tells more.
void add_choices(const Gap& gap, Findings& findings);

/// A cause weighs a little more than the largest of the symptoms that it would bring about.
double above(const Findings& findings, std::initializer_list<std::string_view> symptoms = {});
/// The slow side's, and the fast one's.
std::pair<std::string, std::string> details_of(const Gap& gap, const std::string& name);
bool differ_in(const Gap& gap, const std::string& detail);

/// "12,345"
std::string count_text(double count);

}  // namespace gpx::bench
