#include "src/report/gate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "src/harness/results/figures.hpp"
#include "src/report/changes.hpp"
#include "src/report/measured_work.hpp"

namespace gpx::bench {
namespace {

enum class Ruling { passed, failed, without_interval, screened_out, nothing_to_compare };

/// "sha256 message_size=1024, opencl:0 opencl-c tuned"
std::string title_of(const Result& result) {
  return fmt::format("{}, {}", case_name_of(result), label_of(result.arm));
}

bool has_failed(const Result* result) {
  return result != nullptr && result->outcome > cli::Outcome::nothing_ran;
}

Ruling ruling_on(const Change& change, double least_speedup) {
  if (has_failed(change.after)) {
    return Ruling::failed;
  }
  if (change.is_screened_out()) {
    return Ruling::screened_out;
  }
  if (change.before == nullptr || change.before->outcome == cli::Outcome::nothing_ran) {
    return Ruling::nothing_to_compare;
  }
  if (has_failed(change.before) && change.after != nullptr && change.after->is_ok()) {
    return Ruling::passed;
  }
  if (!change.speedup) {
    return Ruling::failed;
  }
  if (!change.speedup->interval) {
    return Ruling::without_interval;
  }
  return change.speedup->interval->high < least_speedup ? Ruling::failed : Ruling::passed;
}

std::string cause_of_failure(const Change& change) {
  const auto sources = change.source_change();
  return (change.speedup ? speedup_text(*change.speedup) : change.why_not_compared()) +
         (sources.empty() ? "" : "; " + sources);
}

/// The reasons to doubt the later result that the baseline did not have.
std::vector<std::string> new_doubts_in(const Change& change) {
  if (change.after == nullptr || !change.after->is_ok()) {
    return {};
  }
  auto doubts = doubts_about(*change.after);
  if (change.before == nullptr) {
    return doubts;
  }
  for (const auto& known : doubts_about(*change.before)) {
    std::erase(doubts, known);
  }
  if (!change.after->is_verified && has_failed(change.before)) {
    doubts.emplace_back("it failed in the baseline and now runs, but is unverified");
  } else if (!change.after->is_verified && change.before->is_verified) {
    doubts.emplace_back("it was verified in the baseline, and is now unverified");
  }
  return doubts;
}

/// A slowdown beyond the limit that the gate cannot prove, or nothing.
std::optional<std::string> unproven_slowdown(const Change& change, Ruling ruling,
                                             double least_speedup) {
  if (!change.speedup || change.speedup->median >= least_speedup) {
    return std::nullopt;
  }
  if (ruling == Ruling::passed) {
    return speedup_text(*change.speedup) +
           ": the median is beyond the limit, but the interval is too wide to tell; measure more "
           "blocks";
  }
  // A finalist that has become much slower is screened out for that very reason.
  if (ruling == Ruling::screened_out && !change.before->is_screened_out) {
    return speedup_text(*change.speedup) +
           ": a finalist of the baseline is now screened out, so it has no interval";
  }
  return std::nullopt;
}

bool has_digests_on_one_side(const Change& change) {
  return change.speedup &&
         inputs_of(*change.before, "data").empty() != inputs_of(*change.after, "data").empty();
}

void judge_run(Judgement& judgement, const StoredRun& baseline, const StoredRun& later,
               double least_speedup) {
  auto& warnings = judgement.warnings;
  std::ranges::copy(cautions_about(baseline, later), std::back_inserter(warnings));
  std::size_t screened_out = 0;
  std::size_t unknown_data = 0;
  for (const auto& change : changes_between(baseline, later)) {
    const auto subject = fmt::format("{}: {}: ", later.file, title_of(change.either_result()));
    const auto ruling = ruling_on(change, least_speedup);
    if (ruling == Ruling::failed) {
      judgement.failures.push_back(subject + cause_of_failure(change));
    }
    judgement.passed += ruling == Ruling::passed ? 1U : 0U;
    judgement.without_interval += ruling == Ruling::without_interval ? 1U : 0U;
    screened_out += ruling == Ruling::screened_out ? 1U : 0U;
    unknown_data += has_digests_on_one_side(change) ? 1U : 0U;
    if (const auto slowdown = unproven_slowdown(change, ruling, least_speedup)) {
      warnings.push_back(subject + *slowdown);
    }
    for (const auto& doubt : new_doubts_in(change)) {
      warnings.push_back(subject + doubt);
    }
  }
  if (unknown_data != 0) {
    warnings.push_back(fmt::format(
        "{}: for {} of the results only one file has digests of the data, so the data may differ",
        later.file, unknown_data));
  }
  if (screened_out != 0) {
    warnings.push_back(
        fmt::format("{}: left {} of the results unjudged, as screened out of a sweep", later.file,
                    screened_out));
  }
  judgement.screened_out += screened_out;
}

}  // namespace

Judgement judge(const std::vector<StoredRun>& runs, double percent) {
  Judgement judgement;
  for (std::size_t later = 1; later < runs.size(); ++later) {
    judge_run(judgement, runs.front(), runs[later], 1 - (percent / 100));
  }
  // A caution about the baseline comes once with each later file.
  std::set<std::string> said;
  std::erase_if(judgement.warnings,
                [&](const std::string& warning) { return !said.insert(warning).second; });
  return judgement;
}

}  // namespace gpx::bench
