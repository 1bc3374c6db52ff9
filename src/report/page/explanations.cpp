#include "src/report/page/explanations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "src/base/text.hpp"
#include "src/harness/results/figures.hpp"
#include "src/report/page/assembly_view.hpp"
#include "src/report/page/html.hpp"

namespace gpx::bench {
namespace {

constexpr std::size_t max_open_cards = 8;
constexpr std::size_t max_assembly_views = 24;

std::vector<Match> by_gap(std::vector<Match> matches) {
  std::ranges::stable_sort(matches, std::greater{},
                           [](const Match& match) { return gap_of(match.speedup); });
  return matches;
}

std::string rate_text(const Rate* rate) {
  if (rate == nullptr) {
    return "";
  }
  const auto figure = median_of(rate->blocks);
  return rounded(figure) +
         (rate->peak ? fmt::format(", {:.0f}% of peak", 100 * figure / *rate->peak) : "");
}

/// Both sides' figures, and the facts of their kernels. Of the classes of instructions, it has only
/// those that differ.
cli::Table facts_table(const Match& match, const SideNames& names) {
  const auto& baseline = *match.baseline;
  const auto& candidate = *match.candidate;
  cli::Table table{{"", names.baseline, names.candidate}};
  if (candidate.rate_in(candidate.unit) == nullptr) {
    table.push_back({candidate.unit, rounded(median_of(baseline.blocks)),
                     rounded(median_of(candidate.blocks))});
  }
  for (const auto& rate : candidate.rates) {
    table.push_back({rate.unit, rate_text(baseline.rate_in(rate.unit)), rate_text(&rate)});
  }
  if (baseline.kernels.size() != 1 || candidate.kernels.size() != 1) {
    return table;
  }
  const auto listed = inspect::labelled_facts_of(baseline.kernels.front());
  std::map<std::string, std::string> of_baseline{listed.begin(), listed.end()};
  for (const auto& [name, text] : inspect::labelled_facts_of(candidate.kernels.front())) {
    const bool is_main = name == "registers" || name == "occupancy" || name == "instructions";
    if (of_baseline.contains(name) && (is_main || of_baseline[name] != text)) {
      const auto label =
          name.starts_with("instructions.") ? "· " + std::string{base::after(name, ".")} : name;
      table.push_back({base::replace_all(label, "_", " "), of_baseline[name], text});
    }
  }
  return table;
}

std::string card_for(const Match& match, const SideNames& names,
                     const std::vector<Finding>& findings) {
  std::vector<std::string> sentences(findings.size());
  std::ranges::transform(findings, sentences.begin(), &Finding::text);
  const auto verdict = verdict_of(*match.speedup.interval);
  const auto heading =
      element("h4", match.name) +
      element("p", fmt::format("{} is {}: {:.2f}x", names.candidate, verdict, match.speedup.median),
              verdict);
  return block("card", "<div>" + heading + list_of(sentences) + "</div>" +
                           html_of(facts_table(match, names)));
}

std::string heading_for(const Contest& contest, const std::vector<Contest>& all) {
  return all.size() > 1 ? element("h3", fmt::format("{} against {}, on {}", contest.names.candidate,
                                                    contest.names.baseline, contest.place))
                        : "";
}

}  // namespace

std::string finding_cards(const std::vector<Contest>& contests) {
  std::string html;
  for (const auto& contest : contests) {
    std::string open;
    std::string more;
    std::size_t cards = 0;
    for (const auto& match : by_gap(contest.matches)) {
      if (const auto findings = contest.findings_for(match); !findings.empty()) {
        (cards++ < max_open_cards ? open : more) += card_for(match, contest.names, findings);
      }
    }
    if (cards != 0) {
      html +=
          heading_for(contest, contests) + open +
          folded(fmt::format("Smaller gaps ({})", cards - std::min(cards, max_open_cards)), more);
    }
  }
  return html;
}

std::string assembly_views(const std::vector<Contest>& contests) {
  std::string html;
  std::size_t views = 0;
  bool has_code = false;
  for (const auto& contest : contests) {
    std::string of_contest;
    for (const auto& match : by_gap(contest.matches)) {
      const auto& left = match.baseline->kernels;
      const auto& right = match.candidate->kernels;
      // The steps of a sequence have matches of their own.
      if (left.size() != 1 || right.size() != 1) {
        continue;
      }
      has_code = true;
      if (!left[0].assembly.empty() && !right[0].assembly.empty() && views++ < max_assembly_views) {
        of_contest +=
            folded(fmt::format("{}, at {:.2f}x", match.name, match.speedup.median),
                   side_by_side(left[0].assembly, right[0].assembly, contest.names), views == 1);
      }
    }
    html += of_contest.empty() ? "" : heading_for(contest, contests) + of_contest;
  }
  if (views > max_assembly_views) {
    html += element("p",
                    fmt::format("{} more are in the folder of --asm.", views - max_assembly_views));
  }
  if (views == 0) {
    return has_code
               ? element("p", "These files hold no assembly. gpx-run keeps it with --asm FOLDER.")
               : "";
  }
  return element("p", "Lines with the same instruction stand level, and the others are marked.") +
         html;
}

}  // namespace gpx::bench
