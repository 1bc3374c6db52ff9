#include "src/report/page/page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include <gpx/version.hpp>

#include "src/base/text.hpp"
#include "src/report/answer.hpp"
#include "src/report/page/explanations.hpp"
#include "src/report/page/figures.hpp"
#include "src/report/page/html.hpp"
#include "src/report/page/row_charts.hpp"
#include "src/report/page/style.hpp"
#include "src/report/page/tables.hpp"
#include "src/report/sections.hpp"

namespace gpx::bench {
namespace {

std::string answer_html(const Contest& contest, std::string_view heading_tag,
                        const std::string& reservations) {
  const auto answer = answer_to(contest);
  const auto wholes = contest.wholes();
  auto html = element(heading_tag, answer.headline);
  for (const auto& detail : answer.details) {
    html += element("p", detail);
  }
  // A lone program is shown with its kernels.
  return block("answer",
               html + reservations +
                   speedup_chart(wholes.size() == 1 ? contest.matches : wholes, contest.names));
}

std::string answers_html(const std::vector<StoredRun>& runs, Relation relation,
                         const std::vector<Contest>& contests) {
  std::string reservations;
  for (const auto& reservation : reservations_about(runs, relation)) {
    reservations += element("p", reservation, "unclear");
  }
  if (contests.empty()) {
    const bool has_one_arm =
        std::ranges::all_of(runs, [](const auto& run) { return run.report.comparisons.empty(); });
    return element("h1", "gpx report") +
           element("p", has_one_arm
                            ? nothing_compared
                            : "With --merge, this says which arm is faster over all the files.") +
           reservations;
  }
  auto html = answer_html(contests.front(), "h1", reservations);
  for (const auto& contest : std::span{contests}.subspan(1)) {
    html += answer_html(contest, "h2", "");
  }
  return html + element("p",
                        "Dots are medians, and bands are 95% intervals. Faster and slower lie "
                        "wholly outside 2%, and same wholly inside.",
                        "aside");
}

}  // namespace

std::string to_html(const std::vector<StoredRun>& runs, Relation relation) {
  const auto contests = contests_in(runs, relation);
  std::vector<std::string> files(runs.size());
  std::ranges::transform(runs, files.begin(), &StoredRun::file);
  const auto title = contests.empty() ? files.front() : answer_to(contests.front()).headline;
  const auto environments = html_of(environments_of(runs));
  return "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
         "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n" +
         element("title", "gpx report: " + title) +
         fmt::format("<style>{}</style>\n</head>\n<body>\n", page_style) +
         answers_html(runs, relation, contests) +
         section("Between the files", "",
                 relation == Relation::merged ? "" : comparison_tables(runs)) +
         section("Problems", "", problem_table(runs)) +
         section("Findings",
                 "What differs and could explain each gap, the largest first. Instructions are "
                 "counted in the code, not as they run.",
                 finding_cards(contests)) +
         section("Sweeps",
                 "The finalists come first, from the fastest down. After them come any that were "
                 "timed only once, which have no interval.",
                 sweep_figures(runs)) +
         section("Time by kernel",
                 "Device time, over all of a kernel's launches in one run of the program.",
                 program_figures(runs)) +
         section("Speed against size", "Dots are medians, and bars are 95% intervals.",
                 size_figures(runs, relation)) +
         section("Assembly", "", assembly_views(contests)) +
         section("Results", "", result_tables(runs)) +
         section("Distributions",
                 "Ticks are samples. Dots are the medians of blocks, each from fresh processes, "
                 "and the bar is their 95% interval.",
                 distribution_figures(runs, relation)) +
         section("Environment", "",
                 relation == Relation::merged ? folded("Machines and drivers", environments)
                                              : environments) +
         element("footer", fmt::format("Of {}, by gpx {}.", base::join(files), version())) +
         "</body>\n</html>\n";
}

}  // namespace gpx::bench
