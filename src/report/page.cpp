#include "src/report/page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include <gpx/version.hpp>

#include "src/base/text.hpp"
#include "src/harness/results/app_summary.hpp"
#include "src/harness/results/figures.hpp"
#include "src/harness/results/handicaps.hpp"
#include "src/harness/results/shared_text.hpp"
#include "src/harness/results/suite_mean.hpp"
#include "src/harness/results/summary.hpp"
#include "src/report/changes.hpp"
#include "src/report/charts.hpp"
#include "src/report/findings.hpp"
#include "src/report/page_style.hpp"

namespace gpx::bench {
namespace {

using Runs = std::vector<StoredRun>;
using cli::escape_html;
using cli::Table;

std::string element(std::string_view tag, const std::string& text) {
  return fmt::format("<{0}>{1}</{0}>\n", tag, escape_html(text));
}

/// The class that colours a verdict.
std::string_view class_of(const std::string& cell) {
  for (const std::string_view word :
       {"faster", "slower", "unclear", "failed", "missing", "unverified"}) {
    if (base::before(cell, ":") == word || cell.ends_with(fmt::format(") {}", word))) {
      return word;
    }
  }
  for (const auto* words :
       {"in doubt", "interrupted", "no results", "not comparable", "not compared"}) {
    if (base::before(cell, ":") == words) {
      return "unclear";
    }
  }
  return "plain";
}

std::string html_of(const Table& table) {
  if (table.size() < 2) {
    return "";
  }
  std::string rows;
  for (const auto& row : table) {
    rows += "<tr>";
    for (const auto& cell : row) {
      rows += &row == &table.front()
                  ? fmt::format("<th>{}</th>", escape_html(cell))
                  : fmt::format("<td class=\"{}\">{}</td>", class_of(cell), escape_html(cell));
    }
    rows += "</tr>\n";
  }
  return "<div class=\"table\"><table>\n" + rows + "</table></div>\n";
}

/// Nothing if it has no contents.
std::string section(const std::string& heading, const std::string& explanation,
                    const std::string& contents) {
  return contents.empty() ? ""
                          : element("h2", heading) +
                                (explanation.empty() ? "" : element("p", explanation)) + contents;
}

std::string for_each_run(const Runs& runs, std::string (*part)(const Report&)) {
  std::string html;
  for (const auto& run : runs) {
    if (const auto contents = part(run.report); !contents.empty()) {
      html += (runs.size() > 1 ? element("h3", "Within " + run.file) : "") + contents;
    }
  }
  return html;
}

std::string list_of(const std::vector<std::string>& notes) {
  std::string items;
  for (const auto& note : notes) {
    items += element("li", note);
  }
  return items.empty() ? "" : "<ul>\n" + items + "</ul>\n";
}

std::string best_cases_of(const Report& report) {
  Table table{{"arm", "its best case", "against", "its best case", "speed-up"}};
  for (const auto& [baseline, candidate, speedup] : report.best_comparisons) {
    const auto& result = report.results[candidate];
    const auto& reference = report.results[baseline];
    const auto cases = split_case_labels({&result, &reference});
    const auto name = [&](std::size_t side) {
      return cases.labels[side].empty() ? cases.shared : cases.labels[side];
    };
    table.push_back(
        {label_of(result.arm), name(0), label_of(reference.arm), name(1), speedup_text(speedup)});
  }
  return html_of(table);
}

std::string verdicts_within(const Report& report) {
  Table table{{"workload", "case", "arm", "against", "speed-up", "slowed by"}};
  // A program's command would fill every row.
  const bool is_app = is_of_app(report);
  const auto case_text = [&](const Result& result) {
    return is_app ? app_case_label(result) : text_of(result.parameters);
  };
  for (const auto& result : report.results) {
    const auto add_row = [&](const std::string& text) {
      table.push_back({result.workload, case_text(result), label_of(result.arm), "", text, ""});
    };
    if (status_of(result.outcome) == "failed") {
      add_row("failed: " + result.reason);
    }
    for (const auto& doubt : doubts_about(result)) {
      add_row("in doubt: " + doubt);
    }
  }
  for (const auto& [baseline, candidate, speedup] : report.comparisons) {
    const auto& result = report.results[candidate];
    std::vector<std::string> handicaps;
    for (const auto* side : {&result, &report.results[baseline]}) {
      for (const auto& name : handicap_names_of(*side)) {
        handicaps.push_back(name + " on " + device_label_of(side->arm));
      }
    }
    table.push_back({result.workload, case_text(result), label_of(result.arm),
                     label_of(report.results[baseline].arm), speedup_text(speedup),
                     base::join(handicaps)});
  }
  return list_of(suite_conclusion_of(report)) + best_cases_of(report) +
         html_of(cli::without_empty_columns(table));
}

std::string verdicts(const Runs& runs) {
  std::string html;
  if (runs.size() == 1 && runs.front().was_interrupted()) {
    html += element("p", "The run was interrupted, so it may lack results or blocks.");
  }
  for (const auto& [heading, shared, table, notes] : findings_in(runs)) {
    html += element("h3", heading) + (shared.empty() ? "" : element("p", shared)) + html_of(table) +
            list_of(notes);
  }
  html += for_each_run(runs, verdicts_within);
  return html.empty() ? element("p", "Nothing was compared: no case ran on two arms.") : html;
}

std::string results_of(const Report& report) {
  const auto heading = heading_of(report);
  return (heading.empty() ? "" : element("p", heading)) + html_of(summary_of(report)) +
         (is_of_app(report) ? html_of(kernel_table_of(report)) : "") + list_of(notes_on(report));
}

std::string differences_of(const Report& report) {
  if (is_of_app(report)) {
    return "";  // Its kernels stand with the results.
  }
  std::string html;
  for (const auto& table : differences_in(report)) {
    html += html_of(table);
  }
  return html;
}

/// The results that ran, grouped by a caption, in the order in which the captions first appear.
using Groups = std::vector<std::pair<std::string, std::vector<Plotted>>>;

Groups group_by(const Runs& runs, std::string (*caption_of)(const Result&)) {
  Groups groups;
  std::map<std::pair<std::string, std::string>, std::size_t> places;
  std::map<std::string, std::size_t> colours;
  for (const auto& run : runs) {
    for (const auto& result : run.report.results) {
      if (result.is_ok()) {
        const auto [place, is_new] =
            places.try_emplace({caption_of(result), result.unit}, groups.size());
        if (is_new) {
          groups.push_back({place->first.first, {}});
        }
        const auto series = (runs.size() > 1 ? run.file + ", " : "") + label_of(result.arm);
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

std::string figure(const std::string& caption, const std::string& chart) {
  return "<figure>" + element("figcaption", caption) + chart + "</figure>\n";
}

std::string grid_of(const std::string& figures) {
  return figures.empty() ? "" : "<div class=\"charts\">\n" + figures + "</div>\n";
}

std::string size_charts(const Runs& runs) {
  std::string figures;
  for (const auto& [caption, points] : group_by(runs, family_of)) {
    if (const auto parameter = size_among(points)) {
      figures += figure(caption, size_chart(points, *parameter));
    }
  }
  return grid_of(figures);
}

std::string distributions(const Runs& runs) {
  std::string figures;
  for (const auto& [caption, rows] : group_by(runs, case_name_of)) {
    figures += figure(caption, distribution_chart(rows));
  }
  return grid_of(figures);
}

}  // namespace

std::string to_html(const Runs& runs) {
  std::vector<std::string> files;
  for (const auto& run : runs) {
    files.push_back(run.file);
  }
  return "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
         "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n" +
         element("title", "gpx report: " + files.front()) +
         fmt::format("<style>{}</style>\n</head>\n<body>\n", page_style) +
         element("h1", "gpx report") +
         element("p", fmt::format("Of {}, by gpx {}.", base::join(files), version())) +
         section("Verdicts",
                 "A speed-up above 1 is better, and stands with its 95% interval. Faster and "
                 "slower lie wholly outside "
                 "2%, and same wholly inside. Fewer than six blocks give no verdict.",
                 verdicts(runs)) +
         section("Speed against size", "Dots are medians, and bars are 95% intervals.",
                 size_charts(runs)) +
         section("Results", "", for_each_run(runs, results_of)) +
         section("Distributions",
                 "Ticks are samples. Dots are the medians of blocks, each from fresh processes, "
                 "and the bar is their 95% interval.",
                 distributions(runs)) +
         section("Counters, and what differs between arms", "",
                 for_each_run(runs, differences_of)) +
         section("Environment", "", html_of(environments_of(runs))) + "</body>\n</html>\n";
}

}  // namespace gpx::bench
