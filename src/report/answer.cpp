#include "src/report/answer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "src/base/text.hpp"
#include "src/harness/results/figures.hpp"
#include "src/harness/results/formats.hpp"
#include "src/harness/results/handicaps.hpp"

namespace gpx::bench {
namespace {

std::string verdict_text(const Estimate& speedup) {
  return std::string{speedup.interval ? verdict_of(*speedup.interval) : ""};
}

std::string headline_of(const Contest& contest) {
  const auto& [baseline, candidate] = contest.names;
  const auto verdict = verdict_text(contest.mean);
  if (verdict == "faster" || verdict == "slower") {
    const bool wins = verdict == "faster";
    return fmt::format("{} is {:.2f}x as fast as {}", wins ? candidate : baseline,
                       gap_of(contest.mean), wins ? baseline : candidate);
  }
  if (verdict == "same") {
    return fmt::format("{} and {} are equally fast", candidate, baseline);
  }
  return fmt::format("{}: {} ran at {:.2f}x the speed of {}",
                     verdict.empty() ? "Too few blocks for a verdict" : "No clear winner",
                     candidate, contest.mean.median, baseline);
}

std::string tally_of(const Contest& contest, const std::vector<Match>& matches) {
  std::map<std::string, std::size_t> counts;
  for (const auto& match : matches) {
    ++counts[verdict_text(match.speedup)];
  }
  std::vector<std::string> parts;
  for (const auto& [verdict, words] : {std::pair{"faster", "faster"},
                                       {"slower", "slower"},
                                       {"same", "the same"},
                                       {"unclear", "unclear"},
                                       {"", "without a verdict"}}) {
    if (counts.contains(verdict)) {
      parts.push_back(fmt::format("{} in {}", words, counts[verdict]));
    }
  }
  return fmt::format("{} is {}{}.", contest.names.candidate, base::join(parts),
                     counts.size() > 1 && counts.contains("") ? ", which the mean leaves out" : "");
}

/// `matches` starts with the most extreme.
std::string extremes_of(const std::vector<Match>& matches, const std::string& verdict,
                        const char* label) {
  constexpr std::size_t max_named = 3;
  std::vector<std::string> named;
  for (const auto& match : matches) {
    if (named.size() < max_named && verdict_text(match.speedup) == verdict) {
      named.push_back(fmt::format("{} ({:.2f}x)", match.name, match.speedup.median));
    }
  }
  return named.empty() ? "" : fmt::format("{}: {}.", label, base::join(named, "; "));
}

std::string handicaps_within(const std::vector<Match>& matches) {
  std::map<std::string, std::size_t> counts;
  for (const auto& match : matches) {
    for (const auto* side : {match.baseline, match.candidate}) {
      for (const auto& name : handicap_names_of(*side)) {
        ++counts[name + " on " + device_label_of(side->arm)];
      }
    }
  }
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [handicap, count] : counts) {
    parts.push_back(fmt::format("{} by {}", count, handicap));
  }
  return parts.empty() ? "" : "gpx itself slows " + base::join(parts) + ".";
}

std::size_t count_results(const std::vector<StoredRun>& runs, bool (*is_counted)(const Result&)) {
  std::size_t count = 0;
  for (const auto& run : runs) {
    count += static_cast<std::size_t>(std::ranges::count_if(run.report.results, is_counted));
  }
  return count;
}

std::size_t repeats_in(const std::vector<StoredRun>& runs) {
  std::size_t repeats = 0;
  std::set<std::string> earlier;
  for (const auto& run : runs) {
    repeats += static_cast<std::size_t>(
        std::ranges::count_if(run.ids, [&](const auto& id) { return earlier.contains(id); }));
    earlier.insert(run.ids.begin(), run.ids.end());
  }
  return repeats;
}

std::vector<std::string> lines_of_findings(const Contest& contest) {
  std::vector<std::string> lines;
  for (const auto& match : contest.matches) {
    std::ranges::move(
        finding_lines(match.name, match.speedup, contest.names, contest.findings_for(match)),
        std::back_inserter(lines));
  }
  return lines;
}

}  // namespace

Answer answer_to(const Contest& contest) {
  const auto wholes = contest.wholes();
  const auto counted = contest.counted();
  const auto work = counted.size() == 1
                        ? counted.front().name
                        : fmt::format("the geometric mean of {} cases", counted.size());
  std::vector details{
      fmt::format("{} over {}, for {} on {}: {}.", contest.names.candidate, contest.names.baseline,
                  work, contest.place, speedup_text(contest.mean)),
      wholes.size() == 1 ? "" : tally_of(contest, wholes)};
  if (const auto& all = wholes.size() == 1 ? contest.matches : wholes; all.size() > 1) {
    details.push_back(extremes_of(all, "faster", "Its largest wins"));
    details.push_back(extremes_of({all.rbegin(), all.rend()}, "slower", "Its largest losses"));
  }
  details.push_back(handicaps_within(wholes));
  std::erase(details, "");
  return {headline_of(contest), details};
}

std::vector<std::string> reservations_about(const std::vector<StoredRun>& runs, Relation relation) {
  const auto failed = count_results(
      runs, [](const Result& result) { return status_of(result.outcome) == "failed"; });
  const auto skipped = count_results(runs, [](const Result& result) {
    return result.outcome == cli::Outcome::nothing_ran && !result.is_screened_out;
  });
  const auto doubted = count_results(runs, [](const Result& result) {
    return result.is_ok() && (result.differs || !result.warnings.empty());
  });
  const auto unverified = count_results(runs, [](const Result& result) {
    return result.is_ok() && !result.is_verified && !result.is_screened_out;
  });
  std::vector<std::string> reservations;
  for (const auto& run : runs) {
    if (run.was_interrupted()) {
      reservations.push_back(run.file +
                             " is of an interrupted run, so it may lack results or blocks.");
    }
  }
  for (const auto& [count, words] :
       {std::pair{failed, "Results that failed, and so count for neither side"},
        {skipped, "Results that were skipped, and so count for neither side"},
        {relation == Relation::merged ? repeats_in(runs) : 0,
         "Results that repeat those of another file, and count again"},
        {doubted, "Results with warnings"},
        {unverified, "Results whose output was not checked"}}) {
    if (count != 0) {
      reservations.push_back(fmt::format("{}: {}.", words, count));
    }
  }
  return reservations;
}

std::string render_findings_between(const std::vector<StoredRun>& runs, const std::string& format) {
  std::string text;
  for (const auto& contest : contests_in(runs, Relation::first_is_baseline)) {
    text += contest.is_between_files ? render({}, lines_of_findings(contest), format) : "";
  }
  return text;
}

std::string render_merged(const std::vector<StoredRun>& runs, const std::string& format) {
  const auto contests = contests_in(runs, Relation::merged);
  auto reservations = reservations_about(runs, Relation::merged);
  std::string text;
  for (const auto& contest : contests) {
    auto answer = answer_to(contest);
    std::ranges::move(std::exchange(reservations, {}), std::back_inserter(answer.details));
    cli::Table table{{"case", contest.names.baseline, contest.names.candidate, "unit", "speed-up"}};
    for (const auto& match : contest.matches) {
      table.push_back({match.name, rounded(median_of(match.baseline->blocks)),
                       rounded(median_of(match.candidate->blocks)), match.candidate->unit,
                       speedup_text(match.speedup)});
    }
    const auto findings = lines_of_findings(contest);
    text += format == "markdown" ? "### " + cli::escape_markdown(answer.headline)
                                 : base::one_line(answer.headline);
    text += "\n\n" + render({}, answer.details, format) + "\n" + render({table}, findings, format) +
            (findings.empty() ? "" : "\n");
  }
  // What was compared with nothing, or went wrong, is shown as gpx-run showed it.
  for (const auto& run : runs) {
    const auto& results = run.report.results;
    if (run.report.comparisons.empty() || std::ranges::any_of(results, [](const Result& result) {
          return status_of(result.outcome) == "failed" || !result.warnings.empty();
        })) {
      text += render(run.report, format) + "\n";
    }
  }
  if (contests.empty()) {
    reservations.emplace_back(nothing_compared);
  }
  return text + render({}, reservations, format);
}

}  // namespace gpx::bench
