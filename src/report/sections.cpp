#include "src/report/sections.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <tuple>

#include "src/base/text.hpp"
#include "src/harness/results/app_summary.hpp"
#include "src/harness/results/figures.hpp"
#include "src/harness/results/shared_text.hpp"
#include "src/report/changes.hpp"
#include "src/report/fleet.hpp"

namespace gpx::bench {
namespace {

std::string figure_text(const Result* result) {
  return result != nullptr && result->is_ok() ? rounded(median_of(result->blocks)) : "";
}

std::string join_filled(std::vector<std::string> parts) {
  std::erase(parts, "");
  return base::join(parts);
}

/// "TILE=8 and 3 more"
std::string first_of_many(const std::string& first, std::size_t count) {
  return count > 1 ? fmt::format("{} and {} more", first, count - 1) : first;
}

/// If all rows that fill the column agree, clears it and returns their text.
std::string take_if_shared(cli::Table& table, const std::string& heading) {
  const auto column =
      static_cast<std::size_t>(std::ranges::find(table.front(), heading) - table.front().begin());
  std::set<std::string> texts;
  for (auto row = table.begin() + 1; row != table.end(); ++row) {
    texts.insert(row->at(column));
  }
  texts.erase("");
  if (texts.size() != 1) {
    return "";
  }
  for (auto row = table.begin() + 1; row != table.end(); ++row) {
    row->at(column).clear();
  }
  return *texts.begin();
}

/// Moves each of the named columns above the table if its rows agree, after `shared_case`.
Section condensed(std::string heading, const std::string& shared_case, cli::Table table,
                  const std::vector<std::string>& columns) {
  std::vector<std::string> shared{shared_case};
  for (const auto& column : columns) {
    const auto text = take_if_shared(table, column);
    shared.push_back(column == "unit" && !text.empty() ? "in " + text : text);
  }
  return {std::move(heading), join_filled(shared), cli::without_empty_columns(std::move(table))};
}

Section section_of(const std::vector<Outlier>& outliers) {
  std::vector<const Result*> results(outliers.size());
  std::ranges::transform(outliers, results.begin(), &Outlier::result);
  const auto cases = split_case_labels(results);
  cli::Table table{{"host", "rank", "device", "PCI address", "case", "arm", "median", "unit",
                    "against the median device"}};
  for (const auto& [run, result, speedup] : outliers) {
    const auto device = result->arm.device.value_or(DeviceInfo{});
    table.push_back({run->environment_value("host"), run->environment_value("rank"), device.name,
                     device.pci_address, cases.labels[table.size() - 1], label_of(result->arm),
                     figure_text(result), result->unit, speedup_text(speedup)});
  }
  return condensed("Devices that are out of line", cases.shared, table, {"arm", "device", "unit"});
}

/// The cases of one arm and file that have the same concern share a row.
Section section_of(const std::string& heading, const std::vector<Concern>& concerns) {
  std::vector<const Result*> results;
  for (const auto& concern : concerns) {
    if (concern.result != nullptr) {
      results.push_back(concern.result);
    }
  }
  const auto cases = split_case_labels(results);
  std::map<std::tuple<const StoredRun*, std::string, std::string>, std::vector<std::string>> rows;
  auto label = cases.labels.begin();
  for (const auto& [run, result, arm, text] : concerns) {
    rows[{run, arm, text}].push_back(result != nullptr ? *label++ : "");
  }
  cli::Table table{{"host", "rank", "case", "arm", "why"}};
  for (const auto& [key, labels] : rows) {
    const auto& [run, arm, text] = key;
    table.push_back({run->environment_value("host"), run->environment_value("rank"),
                     labels.front().empty() ? "" : first_of_many(labels.front(), labels.size()),
                     arm, text});
  }
  return condensed(heading, cases.shared, table, {"arm"});
}

std::vector<Section> sections_of(const Fleet& fleet) {
  std::vector<Section> sections;
  if (!fleet.failures.empty()) {
    sections.push_back(section_of("Devices that failed", fleet.failures));
  }
  if (!fleet.outliers.empty()) {
    sections.push_back(section_of(fleet.outliers));
  }
  if (!fleet.gaps.empty()) {
    sections.push_back(section_of("Devices that were left out, or are in doubt", fleet.gaps));
  }
  if (sections.empty()) {
    return {{"No device is out of line"}};
  }
  sections.back().notes.push_back(
      fmt::format("Results compared with their median device: {}. Out of line among those: {}.",
                  fleet.compared, fleet.outliers.size()));
  return sections;
}

/// Short enough for a column. `remarks_on` has the details.
std::string verdict_on(const Change& change) {
  if (!change.speedup) {
    return std::string{base::before(change.why_not_compared(), ":")};
  }
  return speedup_text(*change.speedup) + (change.is_screened_out() ? " screened out" : "") +
         (change.after->differs ? ", differs" : "");
}

std::vector<std::string> remarks_on(const Change& change) {
  auto remarks = change.after != nullptr ? doubts_about(*change.after) : std::vector<std::string>{};
  if (!change.speedup && change.why_not_compared() != verdict_on(change)) {
    remarks.push_back(change.why_not_compared());
  }
  if (const auto sources = change.source_change(); !sources.empty()) {
    remarks.push_back(sources);
  }
  return remarks;
}

Section section_of(const std::string& heading, const std::vector<Change>& changes) {
  std::vector<const Result*> results(changes.size());
  std::ranges::transform(changes, results.begin(),
                         [](const Change& change) { return &change.either_result(); });
  auto cases = split_case_labels(results);
  // Only a program's own result, among its kernels', has no label.
  for (std::size_t index = 0; index < results.size(); ++index) {
    if (cases.labels[index].empty() && results[index]->workload == app_workload_name) {
      cases.labels[index] = app_case_label(*results[index]);
    }
  }
  cli::Table table{{"case", "arm", "baseline", "median", "unit", "speed-up"}};
  std::map<std::string, std::vector<std::string>> rows_of_remark;
  for (std::size_t index = 0; index < changes.size(); ++index) {
    const auto& change = changes[index];
    const auto& result = *results[index];
    const bool has_figure = change.after != nullptr && change.after->is_ok();
    table.push_back({cases.labels[index], label_of(result.arm), figure_text(change.before),
                     figure_text(change.after), has_figure ? change.after->unit : result.unit,
                     verdict_on(change)});
    for (const auto& remark : remarks_on(change)) {
      rows_of_remark[remark].push_back(join_filled({cases.labels[index], label_of(result.arm)}));
    }
  }
  auto section = condensed(heading, cases.shared, table, {"arm", "unit"});
  for (const auto& [remark, rows] : rows_of_remark) {
    section.notes.push_back(rows.size() == changes.size()
                                ? remark
                                : first_of_many(rows.front(), rows.size()) + ": " + remark);
  }
  return section;
}

bool fits_a_terminal(const cli::Table& table) {
  constexpr std::size_t columns = 100;
  return std::ranges::all_of(base::split(cli::to_aligned_text(table), '\n'),
                             [](const std::string& line) { return line.size() <= columns; });
}

/// One table or, if that is too wide, one for each workload and arm, whose rows share more.
std::vector<Section> sections_of(const StoredRun& baseline, const StoredRun& later) {
  const auto heading = fmt::format("{} against {}", later.file, baseline.file);
  const auto changes = changes_between(baseline, later);
  if (!changes.empty() && std::ranges::none_of(changes, [](const Change& change) {
        return change.before != nullptr && change.after != nullptr;
      })) {
    return {
        {.heading = heading,
         .notes = {
             "They have no result in common. --merge shows files of different work together."}}};
  }
  std::vector<Section> sections{section_of(heading, changes)};
  if (!fits_a_terminal(sections.front().table)) {
    std::map<std::pair<std::string, std::string>, std::vector<Change>> parts;
    for (const auto& change : changes) {
      const auto& result = change.either_result();
      parts[{result.workload, label_of(result.arm)}].push_back(change);
    }
    sections.clear();
    for (const auto& [subject, part] : parts) {
      sections.push_back(section_of(heading, part));
    }
  }
  std::ranges::copy(cautions_about(baseline, later), std::back_inserter(sections.back().notes));
  return sections;
}

}  // namespace

std::vector<Section> sections_in(const std::vector<StoredRun>& runs) {
  const auto fleet = survey_fleet(runs);
  auto sections = fleet ? sections_of(*fleet) : std::vector<Section>{};
  for (std::size_t later = 1; later < runs.size(); ++later) {
    std::ranges::move(sections_of(runs.front(), runs[later]), std::back_inserter(sections));
  }
  return sections;
}

cli::Table environments_of(const std::vector<StoredRun>& runs) {
  cli::Table table{{"file"}};
  std::map<std::string, std::size_t> rows;
  for (const auto& run : runs) {
    table.front().push_back(run.file);
    const auto set = [&](const std::string& name, const std::string& text) {
      const auto [row, is_new] = rows.try_emplace(name, table.size());
      if (is_new) {
        table.emplace_back(runs.size() + 1).front() = name;
      }
      table[row->second][table.front().size() - 1] = text;
    };
    for (const auto& result : run.report.results) {
      if (const auto& device = result.arm.device) {
        const auto place = device_label_of(result.arm);
        set(place, device->name);
        set(place + " platform", device->platform);
        set(place + " runtime", device->runtime_version);
        set(place + " driver", device->driver_version);
      }
    }
    for (const auto& [name, value] : run.report.environment.entries()) {
      set(name, text_of(value));
    }
  }
  return table;
}

}  // namespace gpx::bench
