#include "src/harness/results/sweep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>

namespace gpx::bench {
namespace {

/// The cases that gave each answer to one problem.
using Votes = std::map<std::string, std::set<std::size_t>>;

/// Nothing if two answers share the lead.
std::optional<std::string> leading_answer(const Votes& votes) {
  const auto support = [](const auto& entry) { return entry.second.size(); };
  const auto leader = std::ranges::max_element(votes, {}, support);
  return std::ranges::count(votes, support(*leader), support) == 1 ? std::optional{leader->first}
                                                                   : std::nullopt;
}

void judge_answer(Result& result, const Votes& votes) {
  const auto leader = leading_answer(votes);
  if (result.answer == leader) {
    if (!result.is_verified && votes.at(*leader).size() > 1) {
      result.is_verified = true;
      result.reference = "the other cases";
    }
    return;
  }
  result.differs = true;
  result.is_verified = false;
  result.reference.clear();
  if (!leader) {
    result.warnings.emplace_back(
        "the cases' outputs differ, and none has a majority, so none is best; --expect tells which "
        "is right");
    return;
  }
  const auto others = votes.at(*leader).size();
  result.warnings.push_back(fmt::format("its outputs differ from those of {} other case{}", others,
                                        others == 1 ? "" : "s"));
}

double speed_of(const Result& result) {
  const auto figure = median_of(result.blocks);
  return result.better == Better::higher ? figure : 1 / figure;
}

/// For each problem and then each arm, the cases that may be best, from the fastest down.
std::map<std::string, std::map<std::size_t, std::vector<std::size_t>>> rank_cases(
    const Sweep& sweep) {
  std::map<std::string, std::map<std::size_t, std::vector<std::size_t>>> rankings;
  for (std::size_t index = 0; index < sweep.size(); ++index) {
    for (std::size_t arm = 0; arm < sweep[index].size(); ++arm) {
      const auto& result = sweep[index][arm];
      if (result.is_ok() && result.warnings.empty() && !result.is_screened_out) {
        rankings[result.problem][arm].push_back(index);
      }
    }
  }
  for (auto& [problem, arms] : rankings) {
    for (auto& ranking : arms) {
      std::ranges::sort(ranking.second, std::greater{},
                        [&](std::size_t index) { return speed_of(sweep[index][ranking.first]); });
    }
  }
  return rankings;
}

/// A case that is alone with its problem, as in a sweep over sizes, has beaten nothing. A case that
/// never ran has no problem, and counts as a rival of all.
bool has_rivals(const Sweep& sweep, const std::string& problem) {
  return std::ranges::count_if(sweep, [&](const auto& arms) {
           const auto ran = std::ranges::find_if(arms, &Result::is_ok);
           return ran == arms.end() || ran->problem == problem;
         }) > 1;
}

}  // namespace

void compare_answers(Sweep& sweep) {
  std::map<std::string, Votes> votes;
  for (std::size_t index = 0; index < sweep.size(); ++index) {
    for (const auto& result : sweep[index]) {
      if (result.is_ok() && !result.answer.empty()) {
        votes[result.problem][result.answer].insert(index);
      }
    }
  }
  for (auto& arms : sweep) {
    for (auto& result : arms) {
      if (result.is_ok() && votes.contains(result.problem)) {
        judge_answer(result, votes.at(result.problem));
      }
    }
  }
}

std::set<std::size_t> fastest_cases(const Sweep& sweep, std::size_t count) {
  std::set<std::size_t> fastest;
  for (auto& [problem, arms] : rank_cases(sweep)) {
    for (auto& [arm, cases] : arms) {
      cases.resize(std::min(cases.size(), count));
      fastest.insert(cases.begin(), cases.end());
    }
  }
  return fastest;
}

void add_sweep(Report& report, Sweep sweep) {
  compare_answers(sweep);
  const auto first = report.results.size();
  for (const auto& arms : sweep) {
    report.add_case(arms);
  }
  for (const auto& [problem, arms] : rank_cases(sweep)) {
    if (!has_rivals(sweep, problem)) {
      continue;
    }
    std::optional<std::size_t> baseline;
    for (const auto& [arm, cases] : arms) {
      const auto best = first + (cases.front() * sweep.front().size()) + arm;
      report.results[best].is_best = true;
      if (baseline) {
        report.best_comparisons.push_back(
            {*baseline, best, speedup_over(report.results[*baseline], report.results[best])});
      }
      baseline = baseline.value_or(best);
    }
  }
}

}  // namespace gpx::bench
