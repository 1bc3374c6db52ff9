#include "src/harness/results/summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "src/base/text.hpp"
#include "src/harness/results/figures.hpp"

namespace gpx::bench {
namespace {

using cli::Table;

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

/// The results that ran, by case.
std::vector<std::vector<const Result*>> cases_in(const Report& report) {
  std::vector<std::vector<const Result*>> cases;
  std::optional<std::string> last;
  for (const auto& result : report.results) {
    if (result.is_ok()) {
      const auto subject = case_name_of(result);
      (subject == std::exchange(last, subject) ? cases.back() : cases.emplace_back())
          .push_back(&result);
    }
  }
  return cases;
}

Table differences_between(const std::vector<const Result*>& arms) {
  Table table{{arms.front()->workload}};
  const auto set = [&](const std::string& name, std::size_t arm, const std::string& text) {
    auto row = std::find_if(table.begin() + 1, table.end(),
                            [&](const auto& cells) { return cells.front() == name; });
    if (row == table.end()) {
      row = table.emplace(row, arms.size() + 1, "-");
      row->front() = name;
    }
    row->at(arm + 1) = text;
  };
  for (std::size_t arm = 0; arm < arms.size(); ++arm) {
    table.front().push_back(label_of(arms[arm]->arm));
    set("device", arm, arms[arm]->arm.device->name);
    for (const auto& [name, value] : arms[arm]->details.entries()) {
      set(name, arm, text_of(value));
    }
  }
  table.erase(std::remove_if(table.begin() + 1, table.end(),
                             [](const auto& row) {
                               return std::equal(row.begin() + 2, row.end(), row.begin() + 1);
                             }),
              table.end());
  for (std::size_t arm = 0; arm < arms.size(); ++arm) {
    for (const auto& counter : arms[arm]->counters) {
      set(counter.name, arm, counter_text(counter));
    }
  }
  return table;
}

std::vector<std::string> notes_on(const Result& result) {
  const auto place = device_label_of(result.arm);
  if (!result.is_ok()) {
    return {fmt::format("{} {}: {}", place, status_of(result.outcome), result.reason)};
  }
  std::vector<std::string> notes;
  if (!result.is_verified) {
    notes.emplace_back(
        "Unverified: there was no expected output, and no other arm to compare with.");
  } else if (!result.reference.empty()) {
    notes.push_back(
        (result.reference_blocks.empty() ? result.workload + " is checked against " : "CPU: ") +
        result.reference);
  }
  if (!result.is_interleaved) {
    notes.push_back(case_name_of(result) +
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

}  // namespace

Table summary_of(const Report& report) {
  Table table{{"workload", "case", "device", "language", "variant", "median", "unit",
               "95% interval", "by device time", "CPU", "check", "speed-up"}};
  const auto comparisons = comparison_texts(report);
  for (std::size_t index = 0; index < report.results.size(); ++index) {
    const auto& result = report.results[index];
    const bool lacks_device_time = result.is_ok() && result.device_blocks.empty();
    table.push_back({result.workload, text_of(result.parameters), device_label_of(result.arm),
                     std::string{to_string(result.arm.language)},
                     result.arm.variant == "default" ? "" : result.arm.variant,
                     median_text(result.blocks), result.is_ok() ? result.unit : "",
                     result.is_ok() ? interval_text(estimate(result.blocks).interval) : "",
                     lacks_device_time ? "unavailable" : median_text(result.device_blocks),
                     median_text(result.reference_blocks), check_text(result), comparisons[index]});
  }
  return cli::without_empty_columns(table);
}

std::vector<Table> differences_in(const Report& report) {
  std::vector<Table> tables;
  std::vector<std::vector<std::string>> cases_of_table;
  std::map<std::string, std::size_t> cases_of_workload;
  for (const auto& arms : cases_in(report)) {
    ++cases_of_workload[arms.front()->workload];
    if (const auto table = differences_between(arms); table.size() > 1) {
      const auto index =
          static_cast<std::size_t>(std::ranges::find(tables, table) - tables.begin());
      if (index == tables.size()) {
        tables.push_back(table);
        cases_of_table.emplace_back();
      }
      cases_of_table[index].push_back(text_of(arms.front()->parameters));
    }
  }
  for (std::size_t index = 0; index < tables.size(); ++index) {
    auto& title = tables[index].front().front();
    if (const auto& cases = cases_of_table[index]; cases.size() != cases_of_workload[title]) {
      title += " " + cases.front() +
               (cases.size() > 1 ? fmt::format(" and {} more", cases.size() - 1) : "");
    }
  }
  return tables;
}

std::vector<std::string> notes_on(const Report& report) {
  std::vector<std::string> notes;
  std::set<std::string> said;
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
  const Result* first_best = nullptr;
  for (const auto& result : report.results) {
    std::ranges::for_each(notes_on(result), note);
  }
  for (const auto& result : report.results) {
    if (result.is_best) {
      note(fmt::format("Best for {}: {}, at {} {}{}", label_of(result.arm),
                       text_of(result.parameters), rounded(median_of(result.blocks)), result.unit,
                       first_best != nullptr ? "; against the first best, " +
                                                   speedup_text(speedup_over(*first_best, result))
                                             : ""));
      first_best = first_best != nullptr ? first_best : &result;
    }
  }
  return notes;
}

}  // namespace gpx::bench
