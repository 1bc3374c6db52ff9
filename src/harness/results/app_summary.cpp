#include "src/harness/results/app_summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "src/base/text.hpp"
#include "src/harness/results/figures.hpp"
#include "src/harness/results/handicaps.hpp"

namespace gpx::bench {
namespace {

using Cells = std::vector<std::string>;

/// With a `unit`, a number is divided by it.
std::string detail_text(const Result& result, std::string_view name, double unit = 0) {
  const auto number = number_in(result.details, name);
  return number && unit != 0 ? rounded(static_cast<double>(*number) / unit)
                             : text_in(result.details, name);
}

std::string arm_text(const Arm& arm) {
  return device_label_of(arm) + (arm.variant == "default" ? "" : " " + arm.variant);
}

void append_verdict(Cells& cells, const Report& report, const Result& result) {
  const auto* comparison = report.comparison_for(result);
  cells.insert(cells.end(),
               {check_text(result), comparison != nullptr ? speedup_text(comparison->speedup) : "",
                base::join(handicap_names_of(result))});
}

std::string watching_text(const Result& result) {
  const auto watching = base::parse_real_number(detail_text(result, "watching_ns"));
  return watching && result.is_ok()
             ? fmt::format("{:.2f}%", *watching / 1e4 / median_of(result.blocks))
             : "";
}

/// In ms, and no finer than to a microsecond.
std::string gain_text(double gain) {
  const auto size = std::abs(gain);
  return (gain < 0 ? "-" : "+") + (size < 1 ? fmt::format("{:.3f}", size) : rounded(size));
}

/// Clears a column whose cells are all alike, since the heading or the first table has that text.
void clear_if_uniform(cli::Table& table, std::string_view heading) {
  const auto column =
      static_cast<std::size_t>(std::ranges::find(table.front(), heading) - table.front().begin());
  const auto rows = std::span{table}.subspan(1);
  if (std::ranges::all_of(rows, [&](const Cells& row) { return row[column] == rows[0][column]; })) {
    for (auto& row : rows) {
      row[column].clear();
    }
  }
}

}  // namespace

bool is_of_app(const Report& report) {
  return !report.results.empty() && std::ranges::all_of(report.results, [](const Result& result) {
    return result.workload == app_workload_name && result.parameters.has("program");
  });
}

bool is_whole_program(const Result& result) {
  return result.workload == app_workload_name && !result.parameters.has("kernel");
}

std::string app_case_label(const Result& result) {
  return is_whole_program(result) ? "whole program" : text_in(result.parameters, "kernel");
}

cli::Table program_table_of(const Report& report) {
  cli::Table table{{"arm", "ms", "95% interval", "kernels", "transfers", "builds", "rest",
                    "watching", "check", "speed-up", "slowed by"}};
  for (const auto& result : report.results) {
    if (result.parameters.has("kernel")) {
      continue;
    }
    Cells cells{arm_text(result.arm), result.is_ok() ? rounded(median_of(result.blocks)) : "",
                result.is_ok() ? interval_text(estimate(result.blocks).interval) : ""};
    for (const auto* part : {"kernels_ns", "transfers_ns", "builds_ns", "rest_ns"}) {
      cells.push_back(detail_text(result, part, 1e6));
    }
    cells.push_back(watching_text(result));
    append_verdict(cells, report, result);
    table.push_back(std::move(cells));
  }
  return cli::without_empty_columns(table);
}

cli::Table kernel_table_of(const Report& report) {
  cli::Table table{{"kernel", "arm", "launches", "ms", "median us", "share", "regs", "ms gained",
                    "check", "speed-up", "slowed by"}};
  for (const auto& result : report.results) {
    if (!result.parameters.has("kernel")) {
      continue;
    }
    const auto* comparison = report.comparison_for(result);
    const auto gained =
        comparison != nullptr
            ? median_of(report.results.at(comparison->baseline).blocks) - median_of(result.blocks)
            : 0;
    Cells cells{app_case_label(result),
                arm_text(result.arm),
                detail_text(result, "launches"),
                detail_text(result, "total_ns", 1e6),
                detail_text(result, "median_ns", 1e3),
                detail_text(result, "share"),
                detail_text(result, "registers"),
                comparison != nullptr ? gain_text(gained) : ""};
    append_verdict(cells, report, result);
    table.push_back(std::move(cells));
  }
  clear_if_uniform(table, "arm");
  clear_if_uniform(table, "check");
  return table.size() > 1 ? cli::without_empty_columns(table) : cli::Table{};
}

}  // namespace gpx::bench
