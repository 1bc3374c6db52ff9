#include "src/report/answer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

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
  return fmt::format("{} is {}.", contest.names.candidate, base::join(parts));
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
  const auto figure = speedup_text(contest.mean);
  std::vector details{
      fmt::format("{} on {}: {}.",
                  wholes.size() == 1 ? wholes.front().name
                                     : fmt::format("The geometric mean of {} cases", wholes.size()),
                  contest.place, figure),
      wholes.size() == 1 ? "" : tally_of(contest, wholes)};
  if (const auto& all = wholes.size() == 1 ? contest.matches : wholes; all.size() > 1) {
    details.push_back(extremes_of(all, "faster", "Largest wins"));
    details.push_back(extremes_of({all.rbegin(), all.rend()}, "slower", "Largest losses"));
  }
  details.push_back(handicaps_within(wholes));
  std::erase(details, "");
  return {headline_of(contest), verdict_text(contest.mean), details};
}

std::vector<std::string> reservations_about(const std::vector<StoredRun>& runs) {
  std::size_t failed = 0;
  std::size_t doubted = 0;
  std::size_t unverified = 0;
  std::vector<std::string> reservations;
  for (const auto& run : runs) {
    for (const auto& result : run.report.results) {
      failed += status_of(result.outcome) == "failed" ? 1U : 0U;
      doubted += result.is_ok() && (result.differs || !result.warnings.empty()) ? 1U : 0U;
      unverified += result.is_ok() && !result.is_verified && !result.is_screened_out ? 1U : 0U;
    }
    if (run.was_interrupted()) {
      reservations.push_back(run.file +
                             " is of an interrupted run, so it may lack results or blocks.");
    }
  }
  for (const auto& [count, words] :
       {std::pair{failed, "Results that failed, and so count for neither side"},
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
  std::string text;
  for (const auto& contest : contests) {
    const auto answer = answer_to(contest);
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
  return text + render({}, reservations_about(runs), format);
}

}  // namespace gpx::bench
