#include "bench/formats.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "bench/result_file.hpp"
#include "support/flags.hpp"
#include "support/table.hpp"
#include "support/text.hpp"

namespace gpx::bench {
namespace {

using support::Table;

/// Three significant digits, or all before the point.
std::string rounded(double value) {
  const int decimals = value > 0 ? 2 - static_cast<int>(std::floor(std::log10(value))) : 0;
  return fmt::format("{:.{}f}", value, std::max(decimals, 0));
}

std::string exact(double value) {
  return fmt::format("{}", value);
}

std::string median_text(const std::vector<double>& blocks, std::string (*format)(double)) {
  return blocks.empty() ? "" : format(median_of(blocks));
}

std::string interval_text(const std::vector<double>& blocks) {
  if (blocks.empty()) {
    return "";
  }
  const auto interval = estimate(blocks).interval;
  return interval ? rounded(interval->low) + " to " + rounded(interval->high) : "";
}

std::optional<Estimate> speedup_of(const Report& report, std::size_t index) {
  const auto found = std::ranges::find(report.comparisons, index, &Comparison::candidate);
  return found != report.comparisons.end() ? std::optional{found->speedup} : std::nullopt;
}

std::string comparison_text(const Report& report, std::size_t index) {
  const auto speedup = speedup_of(report, index);
  if (!speedup) {
    return std::ranges::count(report.comparisons, index, &Comparison::baseline) != 0 ? "baseline"
                                                                                     : "";
  }
  const auto& interval = speedup->interval;
  return fmt::format("{:.3f}x", speedup->median) +
         (interval ? fmt::format(" ({:.3f} to {:.3f}) {}", interval->low, interval->high,
                                 verdict_of(*interval))
                   : "");
}

void drop_empty_columns(Table& table) {
  for (auto column = table.front().size(); column-- > 0;) {
    if (std::all_of(table.begin() + 1, table.end(),
                    [&](const auto& row) { return row[column].empty(); })) {
      for (auto& row : table) {
        row.erase(row.begin() + static_cast<std::ptrdiff_t>(column));
      }
    }
  }
}

Table summary_of(const Report& report) {
  Table table{{"workload", "case", "device", "language", "variant", "median", "unit",
               "95% interval", "by device time", "CPU", "check", "speed-up"}};
  for (std::size_t index = 0; index < report.results.size(); ++index) {
    const auto& result = report.results[index];
    const bool lacks_device_time = result.is_ok() && result.device_blocks.empty();
    table.push_back({result.workload, text_of(result.parameters), place_of(result.arm),
                     std::string{to_string(result.arm.language)}, result.arm.variant,
                     median_text(result.blocks, rounded), result.is_ok() ? result.unit : "",
                     interval_text(result.blocks),
                     lacks_device_time ? "unavailable" : median_text(result.device_blocks, rounded),
                     median_text(result.reference_blocks, rounded), std::string{status_of(result)},
                     comparison_text(report, index)});
  }
  drop_empty_columns(table);
  return table;
}

/// What the table's short names stand for, and why an arm has no figure.
std::vector<std::string> notes_on(const Report& report) {
  std::vector<std::string> notes;
  const auto note = [&](const std::string& text) {
    if (const auto line = support::one_line(text); std::ranges::count(notes, line) == 0) {
      notes.push_back(line);
    }
  };
  for (const auto& result : report.results) {
    if (const auto& device = result.arm.device) {
      note(fmt::format("{}: {} ({}, driver {})", place_of(result.arm), device->name,
                       device->platform, device->driver_version));
    }
  }
  for (const auto& result : report.results) {
    if (!result.is_ok()) {
      note(fmt::format("{} {}: {}", place_of(result.arm), status_of(result), result.reason));
    } else if (!result.reference.empty()) {
      note("CPU: " + result.reference);
    }
  }
  return notes;
}

void append_estimate(std::vector<std::string>& row, const std::optional<Estimate>& figure) {
  row.push_back(figure ? exact(figure->median) : "");
  if (figure && figure->interval) {
    row.insert(row.end(), {exact(figure->interval->low), exact(figure->interval->high)});
  } else {
    row.resize(row.size() + 2);
  }
}

Table records_of(const Report& report) {
  Table table{{"id", "workload", "case", "backend", "device", "language", "variant", "status",
               "reason", "unit", "device_median", "reference_median", "median", "low", "high",
               "speedup", "speedup_low", "speedup_high", "verdict"}};
  for (std::size_t index = 0; index < report.results.size(); ++index) {
    const auto& result = report.results[index];
    const auto& arm = result.arm;
    std::vector<std::string> row{id_of(result),
                                 result.workload,
                                 text_of(result.parameters),
                                 arm.backend,
                                 arm.device ? arm.device->name : "",
                                 std::string{to_string(arm.language)},
                                 arm.variant,
                                 std::string{status_of(result)},
                                 result.reason,
                                 result.unit,
                                 median_text(result.device_blocks, exact),
                                 median_text(result.reference_blocks, exact)};
    append_estimate(row, result.is_ok() ? std::optional{estimate(result.blocks)} : std::nullopt);
    const auto speedup = speedup_of(report, index);
    append_estimate(row, speedup);
    row.emplace_back(speedup && speedup->interval ? verdict_of(*speedup->interval) : "");
    table.push_back(std::move(row));
  }
  return table;
}

}  // namespace

std::string choose_format(const std::optional<std::string>& named,
                          const std::optional<std::string>& file) {
  if (named) {
    support::check_choice("format", *named, {"table", "markdown", "csv", "json"});
    return *named;
  }
  const auto extension =
      support::lowercase(std::filesystem::path{file.value_or("")}.extension().string());
  if (extension == ".json" || extension == ".csv") {
    return extension.substr(1);
  }
  return extension == ".md" || extension == ".markdown" ? "markdown" : "table";
}

std::string render(const Report& report, const std::string& format) {
  if (format == "json") {
    return to_result_file(report);
  }
  if (format == "csv") {
    return support::to_csv(records_of(report));
  }
  const bool is_markdown = format == "markdown";
  auto text =
      (is_markdown ? support::to_markdown : support::to_aligned_text)(summary_of(report)) + "\n";
  for (const auto& note : notes_on(report)) {
    text += (is_markdown ? "- " + support::escape_markdown(note) : note) + "\n";
  }
  return text;
}

}  // namespace gpx::bench
