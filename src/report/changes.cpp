#include "src/report/changes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <filesystem>
#include <map>

#include "src/base/text.hpp"
#include "src/report/measured_work.hpp"

namespace gpx::bench {
namespace {

Change change_between(const StoredRun& baseline, const Result& before, const StoredRun& later,
                      const Result* after) {
  Change change{&before, after};
  if (!before.is_ok() || after == nullptr || !after->is_ok()) {
    return change;
  }
  if (const auto mismatch =
          mismatch_between(work_of(later, *after), work_of(baseline, before), "the baseline")) {
    change.mismatch = *mismatch;
  } else if (before.better == Better::higher) {
    change.speedup = unpaired_speedup(before.blocks, after->blocks);
  } else {
    change.speedup = unpaired_speedup(after->blocks, before.blocks);
  }
  return change;
}

}  // namespace

bool Change::is_screened_out() const {
  return (before != nullptr && before->is_screened_out) ||
         (after != nullptr && after->is_screened_out);
}

std::string Change::why_not_compared() const {
  if (after == nullptr) {
    if (before->is_screened_out) {
      return "screened out";
    }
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
  return "not comparable: " + mismatch;
}

std::string Change::source_change() const {
  if (before == nullptr || after == nullptr) {
    return "";
  }
  const auto old_sources = inputs_of(*before, "source");
  const auto new_sources = inputs_of(*after, "source");
  if (old_sources.empty() || new_sources.empty()) {
    return "";
  }
  std::vector<std::string> names;
  const auto name_unmatched = [&](const auto& sources, const auto& others) {
    for (const auto& source : sources) {
      if (std::ranges::count(others, source.sha256, &Input::sha256) == 0 &&
          std::ranges::count(names, source.name) == 0) {
        names.push_back(source.name);
      }
    }
  };
  name_unmatched(new_sources, old_sources);
  name_unmatched(old_sources, new_sources);
  return names.empty() ? "" : "source changed: " + base::join(names);
}

std::vector<Change> changes_between(const StoredRun& baseline, const StoredRun& later) {
  std::map<std::string, std::deque<const Result*>> unmatched;
  for (std::size_t index = 0; index < later.ids.size(); ++index) {
    unmatched[later.ids[index]].push_back(&later.report.results[index]);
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
  std::vector<Change> changes;
  changes.reserve(baseline.ids.size());
  for (std::size_t index = 0; index < baseline.ids.size(); ++index) {
    changes.push_back(
        change_between(baseline, baseline.report.results[index], later, take(baseline.ids[index])));
  }
  for (const auto& id : later.ids) {
    if (const auto* result = take(id)) {
      changes.push_back({.after = result});
    }
  }
  return changes;
}

SideNames file_names_of(const StoredRun& baseline, const StoredRun& later) {
  const SideNames names{std::filesystem::path{baseline.file}.filename(),
                        std::filesystem::path{later.file}.filename()};
  return names.baseline != names.candidate ? names : SideNames{baseline.file, later.file};
}

std::vector<std::string> cautions_about(const StoredRun& baseline, const StoredRun& later) {
  std::vector<std::string> cautions;
  for (const auto* run : {&baseline, &later}) {
    if (run->was_interrupted()) {
      cautions.push_back(run->file + " is of an interrupted run, so it may lack results or blocks");
    }
  }
  const auto old_seed = baseline.environment_value("seed");
  const auto new_seed = later.environment_value("seed");
  if (!old_seed.empty() && !new_seed.empty() && old_seed != new_seed) {
    cautions.push_back(fmt::format("{} has seed {} and {} has seed {}, so random inputs differ",
                                   later.file, new_seed, baseline.file, old_seed));
  }
  return cautions;
}

std::vector<std::string> doubts_about(const Result& result) {
  auto doubts = result.warnings;
  if (result.differs) {
    doubts.emplace_back("its output differs from that of the sweep's other cases");
  }
  return doubts;
}

}  // namespace gpx::bench
