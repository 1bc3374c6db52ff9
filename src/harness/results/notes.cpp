#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "src/base/text.hpp"
#include "src/harness/results/app_summary.hpp"
#include "src/harness/results/figures.hpp"
#include "src/harness/results/handicaps.hpp"
#include "src/harness/results/suite_mean.hpp"
#include "src/harness/results/summary.hpp"

namespace gpx::bench {
namespace {

std::vector<std::string> notes_on(const Result& result, const std::string& label) {
  const auto place = device_label_of(result.arm);
  if (!result.is_ok()) {
    return {fmt::format("{} {}: {}", place, status_of(result.outcome), result.reason)};
  }
  auto notes = warning_lines(result, label);
  if (!result.is_verified && result.warnings.empty()) {
    notes.emplace_back(
        result.workload == app_workload_name
            ? "Unverified: not every launch was compared with another arm's, as --check does."
            : "Unverified: there was no expected output, and no other arm to compare with.");
  } else if (!result.reference.empty()) {
    notes.push_back(
        (result.reference_blocks.empty() ? result.workload + " is checked against " : "CPU: ") +
        result.reference);
  }
  for (const auto& [name, explanation] : handicaps_of(result)) {
    notes.push_back(fmt::format("{} is slowed by {}: {}.", place, name, explanation));
  }
  for (const auto& rate : result.rates) {
    if (rate.peak) {
      notes.push_back(fmt::format(
          "The peak of {}, as measured: {} {}{}", place, rounded(*rate.peak), rate.unit,
          rate.unit == flops_unit ? " of floats" : " from memory. Caches can exceed it"));
    }
  }
  if (result.details.has("restored")) {
    notes.push_back("Restored, untimed, for each launch: " + result.details.text("restored"));
  }
  if (result.details.has("reused")) {
    notes.push_back("The kernel changes its input, and was timed on its own output: " +
                    result.details.text("reused"));
  }
  if (!result.is_interleaved) {
    notes.push_back((label.empty() ? result.workload : label) +
                    ": the arms did not fit in memory together, so they ran in turn.");
  }
  if (result.details.has("applied_hints")) {
    notes.push_back(fmt::format("{} {}: applied {}", place, text_of(result.parameters),
                                result.details.text("applied_hints")));
  }
  for (const auto& counter : result.counters) {
    if (!counter.reason.empty()) {
      notes.push_back(fmt::format("{} {} is {}: {}", place, counter.name, to_string(counter.status),
                                  counter.reason));
    }
  }
  return notes;
}

std::string best_note(const Report& report, std::size_t index, const std::string& label) {
  const auto& result = report.results[index];
  auto note = fmt::format("Best for {}: {}, at {} {}", label_of(result.arm), label,
                          rounded(median_of(result.blocks)), result.unit);
  const auto comparison = std::ranges::find(report.best_comparisons, index, &Comparison::candidate);
  if (comparison != report.best_comparisons.end()) {
    note += fmt::format("; against the best for {}, {}",
                        label_of(report.results.at(comparison->baseline).arm),
                        speedup_text(comparison->speedup));
  }
  return note;
}

std::string screening_note(const Report& report) {
  std::set<std::string> timed;
  std::set<std::string> skipped;
  for (const auto& result : report.results) {
    if (result.is_screened_out) {
      (result.is_ok() ? timed : skipped).insert(case_name_of(result));
    }
  }
  std::erase_if(skipped, [&](const auto& name) { return timed.contains(name); });
  if (timed.empty() && skipped.empty()) {
    return "";
  }
  return fmt::format(
      "Screened out: {} of the cases after one timing{}. JSON and CSV list them.", timed.size(),
      skipped.empty() ? "" : fmt::format(", and {} that no arm can take", skipped.size()));
}

}  // namespace

std::vector<std::string> warning_lines(const Result& result, const std::string& label) {
  auto lines = result.warnings;
  for (auto& line : lines) {
    const bool is_of_every_case = label.empty() || line == result.arm.card_warning;
    line = fmt::format("Warning{}: {}", is_of_every_case ? "" : " for " + label, line);
  }
  return lines;
}

std::vector<std::string> notes_on(const Report& report) {
  std::vector<std::string> notes;
  std::set<std::string> said{""};
  const auto note = [&](const std::string& text) {
    if (const auto line = base::one_line(text); said.insert(line).second) {
      notes.push_back(line);
    }
  };
  for (const auto& result : report.results) {
    if (const auto& device = result.arm.device) {
      note(fmt::format("{}: {} ({}, driver {})", device_label_of(result.arm), device->name,
                       device->platform, device->driver_version));
    }
  }
  const auto labels = short_labels_of(report);
  for (std::size_t index = 0; index < labels.size(); ++index) {
    std::ranges::for_each(notes_on(report.results[index], labels[index]), note);
  }
  note(screening_note(report));
  for (std::size_t index = 0; index < labels.size(); ++index) {
    if (report.results[index].is_best) {
      note(best_note(report, index, labels[index]));
    }
  }
  std::ranges::for_each(suite_conclusion_of(report), note);
  return notes;
}

}  // namespace gpx::bench
