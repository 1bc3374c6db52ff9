#pragma once

#include <cstddef>
#include <set>
#include <vector>

#include "src/harness/results/result.hpp"

/// Judges the cases of a sweep against each other.
namespace gpx::bench {

/// The results by case, and then by arm. Every case has the same arms.
using Sweep = std::vector<std::vector<Result>>;

/// Takes the answer that most cases of a problem give for the right one. It verifies those cases,
/// and marks the others as differing. If no answer leads, all differ.
void compare_answers(Sweep& sweep);

/// The cases that are among the `count` fastest of some arm on some problem, without any that
/// differs or has a warning.
std::set<std::size_t> fastest_cases(const Sweep& sweep, std::size_t count);

/// Adds every case, marks each arm's best for each problem, and compares those with the first
/// arm's.
void add_sweep(Report& report, Sweep sweep);

}  // namespace gpx::bench
