#pragma once

#include <string>
#include <vector>

#include "src/harness/results/short_names.hpp"

namespace gpx::bench {

/// A difference between two arms that could explain why one is slower.
struct Finding {
  std::string cause;  ///< One of the names in docs/findings.md.
  std::string text;
  /// A rough factor by which it could slow a run. It only orders the findings.
  double weight = 1;
  /// False where gpx cannot tell how much it matters, so that the weight is only its least.
  bool is_sized = true;
};

/// The largest first, and a last one of the cause "unexplained" if they are small beside the gap.
/// None unless the verdict is faster or slower.
std::vector<Finding> findings_on(const Result& baseline, const Result& candidate,
                                 const Estimate& speedup, const SideNames& names);

/// For a comparison within a report, with the arms' short names.
std::vector<Finding> findings_on(const Report& report, const Comparison& comparison);

/// "HIP is slower on gemm, at 0.612x:" and a line for each finding, for the largest gaps of the
/// report. Of a sweep, only the best cases count.
std::vector<std::string> finding_lines_on(const Report& report);

std::vector<std::string> finding_lines(const std::string& subject, const Estimate& speedup,
                                       const SideNames& names,
                                       const std::vector<Finding>& findings);

/// How far a speed-up is from 1, in either direction: 2 for both 2 and 0.5.
double gap_of(const Estimate& speedup);

}  // namespace gpx::bench
