#include "src/harness/results/findings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "src/harness/results/causes.hpp"

namespace gpx::bench {
namespace {

constexpr std::size_t max_findings = 4;
constexpr std::size_t max_explained_verdicts = 10;

bool is_decided(const Estimate& speedup) {
  const auto verdict = speedup.interval ? verdict_of(*speedup.interval) : "";
  return verdict == "faster" || verdict == "slower";
}

}  // namespace

double gap_of(const Estimate& speedup) {
  return std::max(speedup.median, 1 / speedup.median);
}

std::vector<Finding> findings_on(const Result& baseline, const Result& candidate,
                                 const Estimate& speedup, const SideNames& names) {
  if (!is_decided(speedup)) {
    return {};
  }
  const Side first{&baseline, names.baseline};
  const Side second{&candidate, names.candidate};
  auto findings = speedup.median < 1 ? causes_of_gap({second, first, gap_of(speedup)})
                                     : causes_of_gap({first, second, gap_of(speedup)});
  std::ranges::stable_sort(findings, std::greater{}, &Finding::weight);
  std::set<std::string> said;
  std::erase_if(findings,
                [&](const Finding& finding) { return !said.insert(finding.cause).second; });
  findings.resize(std::min(findings.size(), max_findings));

  const auto largest = findings.empty() ? 1 : findings.front().weight;
  if (largest < least_weight) {
    findings.push_back({"unexplained", findings.empty()
                                           ? "Nothing that gpx can see explains it."
                                           : "Nothing else that gpx can see explains it."});
  } else if (largest < std::cbrt(gap_of(speedup)) &&
             std::ranges::all_of(findings, &Finding::is_sized)) {
    findings.push_back(
        {"unexplained", "That is little beside the gap, so it may have another cause."});
  }
  return findings;
}

std::vector<Finding> findings_on(const Report& report, const Comparison& comparison) {
  const auto& baseline = report.results.at(comparison.baseline);
  const auto& candidate = report.results.at(comparison.candidate);
  return findings_on(baseline, candidate, comparison.speedup,
                     short_arm_names(baseline.arm, candidate.arm));
}

std::vector<std::string> finding_lines(const std::string& subject, const Estimate& speedup,
                                       const SideNames& names,
                                       const std::vector<Finding>& findings) {
  std::vector<std::string> lines;
  if (!findings.empty()) {
    lines.push_back(fmt::format("{}: {} is {} than {}, at {:.3f}x.", subject, names.candidate,
                                verdict_of(*speedup.interval), names.baseline, speedup.median));
  }
  for (const auto& finding : findings) {
    lines.push_back("  " + finding.text);
  }
  return lines;
}

std::vector<std::string> finding_lines_on(const Report& report) {
  auto comparisons = report.best_comparisons.empty() ? report.comparisons : report.best_comparisons;
  std::erase_if(comparisons, [](const Comparison& one) { return !is_decided(one.speedup); });
  std::ranges::stable_sort(comparisons, std::greater{},
                           [](const Comparison& one) { return gap_of(one.speedup); });
  const auto left_out = comparisons.size() - std::min(comparisons.size(), max_explained_verdicts);
  comparisons.resize(comparisons.size() - left_out);

  const auto subjects = short_case_names(pointers_to(report.results));
  std::vector<std::string> lines;
  for (const auto& one : comparisons) {
    const auto names =
        short_arm_names(report.results[one.baseline].arm, report.results[one.candidate].arm);
    std::ranges::move(
        finding_lines(subjects[one.candidate], one.speedup, names, findings_on(report, one)),
        std::back_inserter(lines));
  }
  if (left_out != 0) {
    lines.push_back(
        fmt::format("JSON and gpx-report's page have the findings on {} smaller gaps.", left_out));
  }
  return lines;
}

}  // namespace gpx::bench
