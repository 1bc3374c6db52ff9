#include "src/report/page/tables.hpp"

#include <fmt/format.h>

#include "src/base/text.hpp"
#include "src/harness/results/app_summary.hpp"
#include "src/harness/results/figures.hpp"
#include "src/harness/results/shared_text.hpp"
#include "src/harness/results/summary.hpp"
#include "src/report/changes.hpp"
#include "src/report/page/html.hpp"
#include "src/report/sections.hpp"

namespace gpx::bench {
namespace {

using cli::Table;

constexpr std::size_t max_open_rows = 30;

std::string folded_if_long(const std::string& summary, std::size_t rows, const std::string& html) {
  return rows > max_open_rows ? folded(summary, html) : html;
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

std::string tables_of(const Report& report) {
  const auto heading = heading_of(report);
  auto html = (heading.empty() ? "" : element("p", heading)) + best_cases_of(report) +
              html_of(summary_of(report));
  for (const auto& table : differences_in(report)) {
    html += html_of(table);
  }
  return html + list_of(notes_on(report));
}

}  // namespace

std::string problem_table(const std::vector<StoredRun>& runs) {
  Table table{{"file", "case", "arm", "problem"}};
  for (const auto& run : runs) {
    const auto names = short_case_names(pointers_to(run.report.results));
    for (std::size_t index = 0; index < names.size(); ++index) {
      const auto& result = run.report.results[index];
      const auto add_row = [&](const std::string& text) {
        table.push_back(
            {runs.size() > 1 ? run.file : "", names[index], label_of(result.arm), text});
      };
      if (status_of(result.outcome) == "failed") {
        add_row("failed: " + result.reason);
      }
      for (const auto& doubt : doubts_about(result)) {
        add_row("in doubt: " + doubt);
      }
    }
  }
  return folded_if_long(fmt::format("{} problems", table.size() - 1), table.size(),
                        html_of(cli::without_empty_columns(table)));
}

std::string comparison_tables(const std::vector<StoredRun>& runs) {
  std::string html;
  for (const auto& [heading, shared, table, notes] : sections_in(runs)) {
    html += element("h3", heading) + (shared.empty() ? "" : element("p", shared)) +
            folded_if_long(fmt::format("{} rows", table.size() - 1), table.size(), html_of(table)) +
            list_of(notes);
  }
  return html;
}

std::string result_tables(const std::vector<StoredRun>& runs) {
  std::string html;
  for (const auto& run : runs) {
    const auto& report = run.report;
    const auto summary = fmt::format("{}: {} results", run.file, report.results.size());
    html += runs.size() > 1 ? folded(summary, tables_of(report))
                            : folded_if_long(summary, report.results.size(), tables_of(report));
  }
  return html;
}

}  // namespace gpx::bench
