#include "src/harness/results/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>

#include "src/base/text.hpp"
#include "src/harness/results/app_summary.hpp"
#include "src/harness/results/figures.hpp"
#include "src/harness/results/handicaps.hpp"
#include "src/harness/results/shared_text.hpp"

namespace gpx::bench {
namespace {

using Rows = std::vector<const Result*>;

struct Column {
  std::string heading;
  std::vector<std::string> cells;

  [[nodiscard]] bool is_uniform() const {
    return std::ranges::adjacent_find(cells, std::not_equal_to{}) == cells.end();
  }
};

Column column_of(std::string heading, const Rows& rows,
                 const std::function<std::string(const Result&)>& cell_of) {
  Column column{std::move(heading), {}};
  for (const auto* result : rows) {
    column.cells.push_back(cell_of(*result));
  }
  return column;
}

std::string median_text(const std::vector<double>& blocks) {
  return blocks.empty() ? "" : rounded(median_of(blocks));
}

/// By the index of a result.
std::vector<std::string> comparison_texts(const Report& report) {
  std::vector<std::string> texts(report.results.size());
  for (const auto& [baseline, candidate, speedup] : report.comparisons) {
    texts.at(baseline) = "baseline";
    texts.at(candidate) = speedup_text(speedup);
  }
  return texts;
}

/// The results that screening dropped are left out, unless something is wrong with them.
Rows shown_rows(const Report& report) {
  auto rows = pointers_to(report.results);
  std::erase_if(rows,
                [](const auto* row) { return row->is_screened_out && row->warnings.empty(); });
  return rows.empty() ? pointers_to(report.results) : rows;
}

/// A grid that follows from the swept macros tells no two cases apart, and is then left out.
bool is_grid(std::string_view parameter) {
  return parameter == "global" || parameter == "local";
}

std::size_t distinct_rows(const std::vector<Column>& columns) {
  std::set<std::string> rows;
  for (std::size_t row = 0; !columns.empty() && row < columns.front().cells.size(); ++row) {
    std::string text;
    for (const auto& column : columns) {
      text += column.cells[row] + '\n';
    }
    rows.insert(text);
  }
  return rows.size();
}

/// A column for each parameter that differs between the rows of one workload.
std::vector<Column> case_columns(const Rows& rows) {
  if (auto workloads = column_of("workload", rows, &Result::workload); !workloads.is_uniform()) {
    return {workloads,
            column_of("case", rows, [](const auto& row) { return text_of(row.parameters); })};
  }
  std::vector<Column> columns;
  for (const auto* result : rows) {
    for (const auto& parameter : result->parameters.entries()) {
      const auto& name = parameter.first;
      if (std::ranges::count(columns, name, &Column::heading) == 0) {
        columns.push_back(column_of(name, rows, [&](const Result& row) {
          const auto& entries = row.parameters.entries();
          const auto entry = std::ranges::find(entries, name, &Values::Entry::first);
          return entry != entries.end() ? text_of(entry->second) : "-";
        }));
      }
    }
  }
  std::erase_if(columns, std::mem_fn(&Column::is_uniform));

  auto without_grid = columns;
  std::erase_if(without_grid, [](const auto& column) { return is_grid(column.heading); });
  if (distinct_rows(without_grid) == distinct_rows(columns)) {
    columns = without_grid;
  }
  for (auto& column : columns) {
    column.heading.erase(0, column.heading.starts_with("-D") ? 2 : 0);
  }
  return columns;
}

std::vector<Column> arm_columns(const Rows& rows) {
  return {column_of("device", rows, [](const auto& row) { return device_label_of(row.arm); }),
          column_of("language", rows,
                    [](const auto& row) { return std::string{to_string(row.arm.language)}; }),
          column_of("variant", rows, [](const auto& row) { return row.arm.variant; })};
}

constexpr const char* device_time_heading = "by device time";

std::vector<Column> figure_columns(const Report& report, const Rows& rows) {
  auto units = column_of("unit", rows, &Result::unit);
  const auto ran = std::ranges::find_if(rows, &Result::is_ok);
  const bool has_one_unit = ran != rows.end() && std::ranges::all_of(rows, [&](const auto* row) {
                              return !row->is_ok() || row->unit == (*ran)->unit;
                            });
  std::vector columns{column_of(has_one_unit ? (*ran)->unit : "median", rows,
                                [](const auto& row) { return median_text(row.blocks); })};
  if (!has_one_unit) {
    columns.push_back(std::move(units));
  }
  columns.push_back(column_of("95% interval", rows, [](const auto& row) {
    return row.is_ok() ? interval_text(estimate(row.blocks).interval) : "";
  }));
  columns.push_back(column_of(device_time_heading, rows, [](const auto& row) {
    return row.is_ok() && row.device_blocks.empty() ? "unavailable"
                                                    : median_text(row.device_blocks);
  }));
  columns.push_back(
      column_of("CPU", rows, [](const auto& row) { return median_text(row.reference_blocks); }));
  for (const auto* unit : rate_units) {
    columns.push_back(column_of(unit, rows, [&](const Result& row) {
      const auto* rate = row.rate_in(unit);
      return rate != nullptr && row.unit != unit ? median_text(rate->blocks) : "";
    }));
    columns.push_back(column_of("of peak", rows, [&](const Result& row) {
      const auto* rate = row.rate_in(unit);
      return rate != nullptr && rate->peak
                 ? fmt::format("{:.0f}%", 100 * median_of(rate->blocks) / *rate->peak)
                 : "";
    }));
  }
  columns.push_back(column_of("check", rows, check_text));
  const auto comparisons = comparison_texts(report);
  columns.push_back(column_of("speed-up", rows, [&](const Result& row) {
    return comparisons[static_cast<std::size_t>(&row - report.results.data())];
  }));
  columns.push_back(column_of("slowed by", rows,
                              [](const auto& row) { return base::join(handicap_names_of(row)); }));
  return columns;
}

cli::Table table_of(const std::vector<Column>& columns, std::size_t rows) {
  cli::Table table(rows + 1);
  for (const auto& [heading, cells] : columns) {
    table[0].push_back(heading);
    for (std::size_t row = 0; row < rows; ++row) {
      table[row + 1].push_back(cells[row]);
    }
  }
  return cli::without_empty_columns(table);
}

bool fits_terminal(const cli::Table& table) {
  return std::ranges::all_of(base::split(cli::to_aligned_text(table), '\n'),
                             [](const auto& line) { return line.size() <= terminal_width; });
}

bool clocks_agree(const Result* result) {
  constexpr double margin = 0.05;
  return result->device_blocks.empty() ||
         std::abs((median_of(result->device_blocks) / median_of(result->blocks)) - 1) < margin;
}

}  // namespace

std::vector<std::string> short_labels_of(const Report& report) {
  const auto labels = split_case_labels(pointers_to(report.results)).labels;
  auto without_grid = labels;
  for (auto& label : without_grid) {
    auto words = base::split(label, ' ');
    std::erase_if(words, [](const auto& word) { return is_grid(base::before(word, "=")); });
    label = base::join(words, " ");
  }
  const auto distinct = [](const auto& texts) {
    return std::set(texts.begin(), texts.end()).size();
  };
  return distinct(without_grid) == distinct(labels) ? without_grid : labels;
}

std::string heading_of(const Report& report) {
  const auto rows = shown_rows(report);
  std::vector<std::string> arm;
  for (const auto& column : arm_columns(rows)) {
    if (!rows.empty() && column.is_uniform() && column.cells.front() != "default") {
      arm.push_back(column.cells.front());
    }
  }
  std::vector parts{split_case_labels(rows).shared, base::join(arm, " ")};
  std::erase(parts, "");
  return base::join(parts, ", ");
}

cli::Table summary_of(const Report& report) {
  if (is_of_app(report)) {
    return program_table_of(report);
  }
  const auto rows = shown_rows(report);
  auto columns = case_columns(rows);
  std::ranges::remove_copy_if(arm_columns(rows), std::back_inserter(columns), &Column::is_uniform);
  std::ranges::copy(figure_columns(report, rows), std::back_inserter(columns));
  if (!fits_terminal(table_of(columns, rows.size())) && std::ranges::all_of(rows, clocks_agree)) {
    std::erase_if(columns,
                  [](const auto& column) { return column.heading == device_time_heading; });
  }
  return table_of(columns, rows.size());
}

}  // namespace gpx::bench
