#include "src/harness/results/formats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "src/base/text.hpp"
#include "src/cli/flags.hpp"
#include "src/cli/table.hpp"
#include "src/harness/results/figures.hpp"
#include "src/harness/results/findings.hpp"
#include "src/harness/results/handicaps.hpp"
#include "src/harness/results/result_file.hpp"
#include "src/harness/results/summary.hpp"

namespace gpx::bench {
namespace {

using cli::Table;

std::string exact_text(double value) {
  return fmt::format("{}", value);
}

std::string exact_median(const std::vector<double>& blocks) {
  return blocks.empty() ? "" : exact_text(median_of(blocks));
}

std::string counters_text(const Result& result) {
  std::vector<std::string> counters;
  counters.reserve(result.counters.size());
  for (const auto& counter : result.counters) {
    counters.push_back(counter.name + "=" + counter_text(counter));
  }
  return base::join(counters, "; ");
}

std::string causes_text(const std::vector<Finding>& findings) {
  std::vector<std::string> causes(findings.size());
  std::ranges::transform(findings, causes.begin(), &Finding::cause);
  return base::join(causes, "; ");
}

void append_estimate(std::vector<std::string>& row, const std::optional<Estimate>& figure) {
  row.push_back(figure ? exact_text(figure->median) : "");
  if (figure && figure->interval) {
    row.insert(row.end(), {exact_text(figure->interval->low), exact_text(figure->interval->high)});
  } else {
    row.resize(row.size() + 2);
  }
}

Table records_of(const Report& report) {
  Table table{{"id",
               "workload",
               "case",
               "backend",
               "device",
               "language",
               "variant",
               "status",
               "reason",
               "unit",
               "device_median",
               "reference_median",
               "median",
               "low",
               "high",
               "speedup",
               "speedup_low",
               "speedup_high",
               "verdict",
               "better",
               "verified",
               "details",
               "counters",
               "gflops",
               "gb_per_second",
               "best",
               "screened_out",
               "warnings",
               "slowed_by",
               "findings"}};
  for (const auto& result : report.results) {
    const auto& arm = result.arm;
    std::vector<std::string> row{id_of(result),
                                 result.workload,
                                 text_of(result.parameters),
                                 arm.backend,
                                 arm.device ? arm.device->name : "",
                                 std::string{to_string(arm.language)},
                                 arm.variant,
                                 std::string{status_of(result.outcome)},
                                 result.reason,
                                 result.unit,
                                 exact_median(result.device_blocks),
                                 exact_median(result.reference_blocks)};
    append_estimate(row, result.is_ok() ? std::optional{estimate(result.blocks)} : std::nullopt);
    const auto* comparison = report.comparison_for(result);
    const auto speedup = comparison != nullptr ? std::optional{comparison->speedup} : std::nullopt;
    append_estimate(row, speedup);
    row.emplace_back(speedup && speedup->interval ? verdict_of(*speedup->interval) : "");
    row.insert(row.end(), {result.better == Better::higher ? "higher" : "lower",
                           result.is_verified ? "true" : "false", text_of(result.details, "; "),
                           counters_text(result)});
    for (const auto* unit : rate_units) {
      const auto* rate = result.rate_in(unit);
      row.push_back(rate != nullptr ? exact_median(rate->blocks) : "");
    }
    row.insert(row.end(),
               {result.is_best ? "true" : "false", result.is_screened_out ? "true" : "false",
                base::join(result.warnings, "; "), base::join(handicap_names_of(result), "; ")});
    row.push_back(comparison != nullptr ? causes_text(findings_on(report, *comparison)) : "");
    table.push_back(std::move(row));
  }
  return table;
}

/// Breaks a line at spaces, so that it fits a terminal.
std::string wrapped(const std::string& line) {
  std::vector<std::string> lines;
  for (const auto& word : base::split(base::one_line(line), ' ')) {
    if (lines.empty() || lines.back().size() + word.size() >= terminal_width) {
      lines.push_back(lines.empty() ? word : "  " + word);
    } else {
      lines.back() += " " + word;
    }
  }
  return base::join(lines, "\n");
}

}  // namespace

std::string choose_format(const std::optional<std::string>& named,
                          const std::optional<std::string>& file) {
  if (named) {
    cli::check_choice("format", *named, {"table", "markdown", "csv", "json"});
    return *named;
  }
  const auto extension =
      base::lowercase(std::filesystem::path{file.value_or("")}.extension().string());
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
    return cli::to_csv(records_of(report));
  }
  auto tables = differences_in(report);
  tables.insert(tables.begin(), summary_of(report));
  const auto heading = heading_of(report);
  const auto title = format == "markdown" ? cli::escape_markdown(heading) : wrapped(heading);
  const auto findings = render({}, finding_lines_on(report), format);
  return (title.empty() ? "" : title + "\n\n") + render(tables, {}, format) + findings +
         (findings.empty() ? "" : "\n") + render({}, notes_on(report), format);
}

std::string render(const std::vector<Table>& tables, const std::vector<std::string>& notes,
                   const std::string& format) {
  const bool is_markdown = format == "markdown";
  std::string text;
  for (const auto& table : tables) {
    text += (is_markdown ? cli::to_markdown : cli::to_aligned_text)(table) + "\n";
  }
  for (const auto& note : notes) {
    // One that is indented belongs to the note before it.
    const auto indent = note.starts_with("  ") ? 2U : 0U;
    const auto words = note.substr(indent);
    text += note.substr(0, indent) +
            (is_markdown ? "- " + cli::escape_markdown(words) : base::one_line(words)) + "\n";
  }
  return text;
}

}  // namespace gpx::bench
