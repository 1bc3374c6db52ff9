#include "src/harness/app/check_findings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace gpx::bench {
namespace {

using trace::Verdict;

Verdicts verdicts_of(const ArmRuns& arm, const std::string& kernel, Verdict verdict) {
  const auto profile = arm.checked.kernels.find(kernel);
  if (profile == arm.checked.kernels.end() || !profile->second.verdicts.contains(verdict)) {
    return {};
  }
  return profile->second.verdicts.at(verdict);
}

std::uint64_t inspected_launches(const ArmRuns& arm, const std::string& kernel) {
  std::uint64_t launches = 0;
  for (int verdict = 0; verdict <= static_cast<int>(Verdict::unchecked); ++verdict) {
    launches += verdicts_of(arm, kernel, static_cast<Verdict>(verdict)).count;
  }
  return launches;
}

std::uint64_t most_launches_beside(const std::vector<ArmRuns>& arms, const ArmRuns& arm,
                                   const std::string& kernel) {
  std::uint64_t most = 0;
  for (const auto& other : arms) {
    most = std::max(most, &other != &arm ? inspected_launches(other, kernel) : 0);
  }
  return most;
}

/// The arm that the others were compared with.
std::string recorder_label(const std::vector<ArmRuns>& arms, const std::string& kernel) {
  const auto recorder = std::ranges::find_if(arms, [&](const ArmRuns& arm) {
    return verdicts_of(arm, kernel, Verdict::recorded).count != 0;
  });
  return recorder != arms.end() ? label_of(recorder->arm) : "the first arm";
}

}  // namespace

CheckFindings findings_on_kernel(const std::vector<ArmRuns>& arms, const ArmRuns& arm,
                                 const std::string& kernel) {
  const auto launches = inspected_launches(arm, kernel);
  const auto agrees_throughout = [&](const ArmRuns& other) {
    return verdicts_of(other, kernel, Verdict::same).count == launches;
  };
  const bool is_recorded = verdicts_of(arm, kernel, Verdict::recorded).count == launches;
  CheckFindings findings{.is_verified =
                             launches != 0 &&
                             (agrees_throughout(arm) ||
                              (is_recorded && std::ranges::any_of(arms, agrees_throughout)))};

  if (const auto differing = verdicts_of(arm, kernel, Verdict::differs); differing.count != 0) {
    findings.mismatch = fmt::format(
        "launch {} of {} differs: {} on {} ({} of its {} launches differ)", differing.launch,
        kernel, differing.text, recorder_label(arms, kernel), differing.count, launches);
  }
  if (const auto doubtful = verdicts_of(arm, kernel, Verdict::doubtful); doubtful.count != 0) {
    findings.warnings.push_back(
        fmt::format("on {}, launch {} differs, but only by rounding if the integers stand for real "
                    "numbers: {} on {} ({} of {} launches do)",
                    label_of(arm.arm), doubtful.launch, doubtful.text, recorder_label(arms, kernel),
                    doubtful.count, launches));
  }
  if (const auto unstable = verdicts_of(arm, kernel, Verdict::unstable); unstable.count != 0) {
    findings.warnings.push_back(
        fmt::format("on {}, launch {} differs from itself: {} ({} of {} launches do)",
                    label_of(arm.arm), unstable.launch, unstable.text, unstable.count, launches));
  }
  if (const auto unchecked = verdicts_of(arm, kernel, Verdict::unchecked); unchecked.count != 0) {
    findings.warnings.push_back(fmt::format("on {}, {} of {} launches were not checked: {}",
                                            label_of(arm.arm), unchecked.count, launches,
                                            unchecked.text));
  }
  if (const auto compared = most_launches_beside(arms, arm, kernel);
      is_recorded && compared != 0 && compared < launches) {
    findings.warnings.push_back(
        fmt::format("on {}, {} of {} launches were not checked: no other arm made them",
                    label_of(arm.arm), launches - compared, launches));
  }
  return findings;
}

CheckFindings findings_on_program(const std::vector<ArmRuns>& arms, const ArmRuns& arm) {
  CheckFindings findings{.is_verified = !arm.checked.kernels.empty()};
  auto earliest = std::numeric_limits<std::int64_t>::max();
  for (const auto& [kernel, profile] : arm.checked.kernels) {
    const auto own = findings_on_kernel(arms, arm, kernel);
    findings.is_verified &= own.is_verified;
    if (const auto time = verdicts_of(arm, kernel, Verdict::differs).time;
        !own.mismatch.empty() && time < earliest) {
      earliest = time;
      findings.mismatch = own.mismatch;
    }
  }
  return findings;
}

}  // namespace gpx::bench
