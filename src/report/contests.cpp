#include "src/report/contests.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <functional>
#include <map>
#include <set>
#include <span>

#include "src/harness/results/app_summary.hpp"
#include "src/harness/results/mean_speedup.hpp"
#include "src/report/changes.hpp"

namespace gpx::bench {
namespace {

constexpr std::size_t max_contesting_files = 3;

bool is_part_of_a_whole(const Result& result) {
  return result.parameters.has("step") ||
         (result.workload == app_workload_name && !is_whole_program(result));
}

std::string short_name_of(const StoredRun& run) {
  return std::filesystem::path{run.file}.filename();
}

Estimate mean_of(const std::vector<Match>& matches, bool is_paired) {
  if (matches.size() == 1) {
    return matches.front().speedup;
  }
  std::vector<ResultPair> pairs(matches.size());
  std::ranges::transform(matches, pairs.begin(), [](const Match& match) {
    return ResultPair{match.baseline, match.candidate, match.speedup};
  });
  return mean_speedup(pairs, is_paired ? paired_speedup : unpaired_speedup);
}

/// Adds `what` to the names that several matches have, if it tells any of them apart.
void tell_apart(std::vector<Match>& matches, const std::vector<std::string>& what) {
  std::map<std::string, std::set<std::string>> additions;
  for (std::size_t index = 0; index < matches.size(); ++index) {
    additions[matches[index].name].insert(what[index]);
  }
  for (std::size_t index = 0; index < matches.size(); ++index) {
    if (additions[matches[index].name].size() > 1) {
      matches[index].name += ", " + what[index];
    }
  }
}

/// Names the matches, orders them, and takes their mean. `origins` has each one's file or arm.
void complete(Contest& contest, const std::vector<std::string>& origins) {
  const bool is_paired = !contest.is_between_files;
  auto& matches = contest.matches;
  std::vector<const Result*> results(matches.size());
  std::ranges::transform(matches, results.begin(), &Match::candidate);
  const auto names = short_case_names(results);
  for (std::size_t index = 0; index < matches.size(); ++index) {
    const auto& result = *results[index];
    matches[index].is_part = is_part_of_a_whole(result);
    matches[index].name = names[index] + (result.is_best && is_paired ? ", tuned" : "");
  }
  tell_apart(matches, origins);
  if (std::ranges::all_of(matches, &Match::is_part)) {
    for (auto& match : matches) {
      match.is_part = false;
    }
  }
  std::ranges::stable_sort(matches, std::greater{},
                           [](const Match& match) { return match.speedup.median; });
  contest.mean = mean_of(contest.counted(), is_paired);
}

Estimate inverse_of(const Estimate& speedup) {
  const auto [low, high] = span_of(speedup);
  return {1 / speedup.median,
          speedup.interval ? std::optional{Interval{1 / high, 1 / low}} : std::nullopt};
}

std::string devices_text(const Result& baseline, const Result& candidate) {
  const auto& one = baseline.arm.device->name;
  const auto& other = candidate.arm.device->name;
  const bool is_one_card = one == other || (baseline.arm.backend != candidate.arm.backend &&
                                            candidate.arm.card_warning.empty());
  return is_one_card ? other : fmt::format("{} against {}", other, one);
}

void add_contests_within(std::span<const StoredRun> runs, const std::string& suffix,
                         std::vector<Contest>& contests) {
  std::vector<std::pair<Contest, std::vector<std::string>>> found;
  for (const auto& run : runs) {
    const auto& report = run.report;
    for (const auto& one :
         report.best_comparisons.empty() ? report.comparisons : report.best_comparisons) {
      const auto& baseline = report.results[one.baseline];
      const auto& candidate = report.results[one.candidate];
      if (candidate.is_screened_out) {
        continue;
      }
      const auto names = short_arm_names(baseline.arm, candidate.arm);
      const SideNames reversed{names.candidate, names.baseline};
      const auto place = devices_text(baseline, candidate) + suffix;
      auto entry = std::ranges::find_if(found, [&](const auto& known) {
        return (known.first.names == names || known.first.names == reversed) &&
               known.first.place == place;
      });
      if (entry == found.end()) {
        entry = found.insert(entry, {Contest{names, place}, {}});
      }
      entry->first.matches.push_back(entry->first.names == names
                                         ? Match{&baseline, &candidate, one.speedup}
                                         : Match{&candidate, &baseline, inverse_of(one.speedup)});
      entry->second.push_back(short_name_of(run));
    }
  }
  for (auto& [contest, files] : found) {
    complete(contest, files);
    contests.push_back(std::move(contest));
  }
}

void add_contest_between(const StoredRun& baseline, const StoredRun& later,
                         std::vector<Contest>& contests) {
  Contest contest{.names = file_names_of(baseline, later), .is_between_files = true};
  std::vector<std::string> arms;
  for (const auto& change : changes_between(baseline, later)) {
    if (change.speedup && !change.is_screened_out()) {
      contest.matches.push_back({change.before, change.after, *change.speedup});
      contest.place = change.after->arm.device->name;
      arms.push_back(label_of(change.after->arm));
    }
  }
  if (!contest.matches.empty()) {
    complete(contest, arms);
    contests.push_back(std::move(contest));
  }
}

}  // namespace

std::vector<Match> Contest::wholes() const {
  auto kept = matches;
  std::erase_if(kept, std::mem_fn(&Match::is_part));
  return kept;
}

std::vector<Match> Contest::counted() const {
  auto kept = wholes();
  std::erase_if(kept, [](const Match& match) { return !match.speedup.interval; });
  return kept.empty() ? wholes() : kept;
}

std::vector<Contest> contests_in(const std::vector<StoredRun>& runs, Relation relation) {
  std::vector<Contest> contests;
  if (relation == Relation::merged || runs.size() == 1) {
    add_contests_within(runs, "", contests);
  } else if (runs.size() <= max_contesting_files) {
    for (const auto& later : std::span{runs}.subspan(1)) {
      add_contest_between(runs.front(), later, contests);
    }
    add_contests_within(std::span{runs}.last(1), ", in " + short_name_of(runs.back()), contests);
  }
  return contests;
}

}  // namespace gpx::bench
