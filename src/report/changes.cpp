#include "src/report/changes.hpp"

#include <fmt/core.h>

#include <deque>
#include <map>

namespace gpx::bench {
namespace {

Change change_between(const StoredRun& run, const Result* before, const Result* after) {
  Change change{&run, before, after};
  if (before != nullptr && after != nullptr && are_comparable(*before, *after)) {
    const bool is_rate = before->better == Better::higher;
    change.speedup =
        unpaired_speedup((is_rate ? before : after)->blocks, (is_rate ? after : before)->blocks);
  }
  return change;
}

void add_changes(std::vector<Change>& changes, const StoredRun& baseline, const StoredRun& run) {
  std::map<std::string, std::deque<const Result*>> unmatched;
  for (std::size_t index = 0; index < run.ids.size(); ++index) {
    unmatched[run.ids[index]].push_back(&run.report.results[index]);
  }
  const auto take = [&](const std::string& id) -> const Result* {
    auto& results = unmatched[id];
    if (results.empty()) {
      return nullptr;
    }
    const auto* result = results.front();
    results.pop_front();
    return result;
  };
  for (std::size_t index = 0; index < baseline.ids.size(); ++index) {
    changes.push_back(
        change_between(run, &baseline.report.results[index], take(baseline.ids[index])));
  }
  for (const auto& id : run.ids) {
    if (const auto* result = take(id)) {
      changes.push_back(change_between(run, nullptr, result));
    }
  }
}

}  // namespace

bool are_comparable(const Result& one, const Result& other) {
  return one.is_ok() && other.is_ok() && one.workload_version == other.workload_version &&
         one.unit == other.unit && one.better == other.better;
}

std::string Change::why_not_compared() const {
  if (after == nullptr) {
    return before->outcome == cli::Outcome::nothing_ran ? "skipped" : "missing";
  }
  if (!after->is_ok()) {
    return fmt::format("{}: {}", status_of(after->outcome), after->reason);
  }
  if (before == nullptr) {
    return "new";
  }
  if (!before->is_ok()) {
    return fmt::format("{} in the baseline: {}", status_of(before->outcome), before->reason);
  }
  return fmt::format("not comparable: version {} in {} against version {} in {}",
                     after->workload_version, after->unit, before->workload_version, before->unit);
}

bool Change::is_lost() const {
  return before != nullptr && before->outcome != cli::Outcome::nothing_ran && !speedup;
}

bool Change::is_slower_by(double percent) const {
  return speedup && speedup->interval && speedup->interval->high < 1 - (percent / 100);
}

std::vector<Change> changes_in(const std::vector<StoredRun>& runs) {
  std::vector<Change> changes;
  for (std::size_t later = 1; later < runs.size(); ++later) {
    add_changes(changes, runs.front(), runs[later]);
  }
  return changes;
}

}  // namespace gpx::bench
