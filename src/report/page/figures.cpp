#include "src/report/page/figures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <set>

#include "src/harness/results/app_summary.hpp"
#include "src/report/page/charts.hpp"
#include "src/report/page/html.hpp"
#include "src/report/page/row_charts.hpp"

namespace gpx::bench {
namespace {

using Runs = std::vector<StoredRun>;

constexpr std::size_t max_bar_rows = 15;
constexpr std::size_t max_distributions = 60;

std::string figure(const std::string& caption, const std::string& chart) {
  return "<figure>" + element("figcaption", caption) + chart + "</figure>\n";
}

bool is_sweep(const StoredRun& run) {
  return std::ranges::any_of(run.report.results, &Result::is_best);
}

/// Those that ran, and that `is_wanted` takes.
std::vector<const Result*> results_in(const StoredRun& run,
                                      const std::function<bool(const Result&)>& is_wanted) {
  auto results = pointers_to(run.report.results);
  std::erase_if(results,
                [&](const auto* result) { return !result->is_ok() || !is_wanted(*result); });
  return results;
}

/// A row for each case, named without `subject`. The rows with the highest `merit` on any arm come
/// first.
std::string bars_of(const std::string& subject, const std::string& what,
                    const std::vector<const Result*>& results,
                    const std::function<double(const Result&)>& merit) {
  std::vector<std::string> arms;
  for (const auto* result : results) {
    if (std::ranges::count(arms, label_of(result->arm)) == 0) {
      arms.push_back(label_of(result->arm));
    }
  }
  const auto names = short_case_names(results);
  std::map<std::string, std::pair<double, BarRow>> by_name;
  for (std::size_t index = 0; index < results.size(); ++index) {
    const auto& result = *results[index];
    const auto name =
        names[index].substr(names[index].starts_with(subject + " ") ? subject.size() + 1 : 0);
    auto& [best, row] =
        by_name.try_emplace(name, -HUGE_VAL, BarRow{name, std::vector<const Result*>(arms.size())})
            .first->second;
    row.results[static_cast<std::size_t>(std::ranges::find(arms, label_of(result.arm)) -
                                         arms.begin())] = &result;
    best = std::max(best, merit(result));
  }
  std::multimap<double, BarRow, std::greater<>> ranking;
  for (const auto& [name, entry] : by_name) {
    ranking.insert(entry);
  }
  std::vector<BarRow> rows;
  for (auto entry = ranking.begin(); entry != ranking.end() && rows.size() < max_bar_rows;
       ++entry) {
    rows.push_back(entry->second);
  }
  const auto extent = rows.size() < ranking.size()
                          ? fmt::format(": the {} {} of {}", rows.size(), what, ranking.size())
                          : "";
  return rows.empty() ? "" : figure(subject + extent, bar_chart(rows, arms));
}

/// The results that ran, grouped by a caption, in the order in which the captions first appear.
/// An empty caption leaves a result out.
using Groups = std::vector<std::pair<std::string, std::vector<Plotted>>>;

Groups group_by(const Runs& runs, Relation relation,
                const std::function<std::string(const StoredRun&, const Result&)>& caption_of) {
  Groups groups;
  std::map<std::pair<std::string, std::string>, std::size_t> places;
  std::map<std::string, std::size_t> colours;
  const bool names_files = runs.size() > 1 && relation != Relation::merged;
  for (const auto& run : runs) {
    for (const auto& result : run.report.results) {
      if (const auto caption = result.is_ok() ? caption_of(run, result) : ""; !caption.empty()) {
        const auto [place, is_new] = places.try_emplace({caption, result.unit}, groups.size());
        if (is_new) {
          groups.push_back({caption, {}});
        }
        const auto series = (names_files ? run.file + ", " : "") + label_of(result.arm);
        groups[place->second].second.push_back(
            {&result, series, colours.try_emplace(series, colours.size()).first->second});
      }
    }
  }
  return groups;
}

/// Names the case without its numeric parameters, so that all its sizes share a chart.
std::string family_of(const Result& result) {
  auto family = result.workload;
  for (const auto& [name, value] : result.parameters.entries()) {
    if (!std::holds_alternative<std::uint64_t>(value)) {
      family += " " + name + "=" + text_of(value);
    }
  }
  return family;
}

/// The parameter for the size axis: the first number that every point has, and that varies.
std::optional<std::string> size_among(const std::vector<Plotted>& points) {
  for (const auto& entry : points.front().result->parameters.entries()) {
    std::multiset<std::uint64_t> sizes;
    for (const auto& point : points) {
      for (const auto& [name, value] : point.result->parameters.entries()) {
        if (const auto* size = std::get_if<std::uint64_t>(&value);
            size != nullptr && name == entry.first) {
          sizes.insert(*size);
        }
      }
    }
    if (sizes.size() == points.size() && *sizes.begin() != *sizes.rbegin()) {
      return entry.first;
    }
  }
  return std::nullopt;
}

}  // namespace

std::string sweep_figures(const Runs& runs) {
  std::string html;
  for (const auto& run : runs) {
    // A wrong case may well be the fastest.
    const auto cases = results_in(run, [](const Result& result) {
      return !result.differs && !result.parameters.has("step");
    });
    if (is_sweep(run) && !cases.empty()) {
      html += bars_of(subject_of(*cases.front()), "fastest cases", cases, [](const Result& result) {
        const auto figure = median_of(result.blocks);
        const auto speed = result.better == Better::higher ? figure : 1 / figure;
        // The finalists come first, since one timing may be lucky.
        return result.is_screened_out ? -1 / speed : speed;
      });
    }
  }
  return html;
}

std::string program_figures(const Runs& runs) {
  std::string html;
  for (const auto& run : runs) {
    if (is_of_app(run.report)) {
      html += bars_of(subject_of(run.report.results.front()), "longest kernels",
                      results_in(run, std::not_fn(is_whole_program)),
                      [](const Result& result) { return median_of(result.blocks); });
    }
  }
  return html;
}

std::string size_figures(const Runs& runs, Relation relation) {
  std::set<const StoredRun*> sweeps;
  for (const auto& run : runs) {
    sweeps.insert(is_sweep(run) ? &run : nullptr);
  }
  const auto caption_of = [&](const StoredRun& run, const Result& result) {
    return sweeps.contains(&run) ? "" : family_of(result);
  };
  std::string html;
  for (const auto& [caption, points] : group_by(runs, relation, caption_of)) {
    if (const auto parameter = size_among(points)) {
      html += figure(caption, size_chart(points, *parameter));
    }
  }
  return block("charts", html);
}

std::string distribution_figures(const Runs& runs, Relation relation) {
  auto groups = group_by(runs, relation, [](const StoredRun&, const Result& result) {
    return result.is_screened_out ? "" : case_name_of(result);
  });
  const auto cases = groups.size();
  groups.resize(std::min(cases, max_distributions));
  std::string html;
  for (const auto& [caption, rows] : groups) {
    html += figure(caption, distribution_chart(rows));
  }
  return folded(groups.size() < cases
                    ? fmt::format("The first {} of {} cases", groups.size(), cases)
                    : "Every case",
                block("charts", html));
}

}  // namespace gpx::bench
