#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "src/harness/results/app_summary.hpp"
#include "src/harness/results/figures.hpp"
#include "src/harness/results/summary.hpp"

namespace gpx::bench {
namespace {

using cli::Table;

/// The results that ran, by case.
std::vector<std::vector<const Result*>> cases_in(const Report& report) {
  std::vector<std::vector<const Result*>> cases;
  std::optional<std::string> last;
  for (const auto& result : report.results) {
    if (result.is_ok() && !result.is_screened_out) {
      const auto subject = case_name_of(result);
      (subject == std::exchange(last, subject) ? cases.back() : cases.emplace_back())
          .push_back(&result);
    }
  }
  return cases;
}

bool is_minor_fact(const std::string& name) {
  return name.starts_with("instructions.") || name == "code_bytes" || name == "scalar_registers" ||
         name == "limited_by";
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
    const auto& kernels = arms[arm]->kernels;
    for (const auto& kernel : kernels) {
      for (const auto& [name, text] : inspect::labelled_facts_of(kernel)) {
        // A suite has too many kernels for more, and the details give a group's sides.
        if (name != "group_size" && !(arms[arm]->is_in_suite && is_minor_fact(name))) {
          set(kernels.size() > 1 ? kernel.name + " " + name : name, arm, text);
        }
      }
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

/// A suite's cases nearly all differ in something, so those of the same arms share one table. A row
/// that not all of them have is named after its case.
std::vector<Table> suite_differences(const Report& report) {
  const auto labels = short_labels_of(report);
  std::map<Table::value_type, std::vector<std::pair<std::string, Table>>> by_heading;
  for (const auto& arms : cases_in(report)) {
    const auto table = differences_between(arms);
    by_heading[table.front()].emplace_back(
        labels.at(static_cast<std::size_t>(arms.front() - report.results.data())), table);
  }
  std::vector<Table> tables;
  for (const auto& [heading, cases] : by_heading) {
    std::map<Table::value_type, std::size_t> uses;
    for (const auto& one : cases) {
      std::ranges::for_each(one.second, [&](const auto& row) { ++uses[row]; });
    }
    Table shared;
    Table own;
    for (const auto& [label, table] : cases) {
      for (const auto& row : table) {
        if (uses[row] != cases.size()) {
          own.emplace_back(row).front().insert(0, label + " ");
        } else if (&table == &cases.front().second) {
          shared.push_back(row);
        }
      }
    }
    shared.insert(shared.end(), own.begin(), own.end());
    tables.push_back(std::move(shared));
  }
  std::erase_if(tables, [](const Table& table) { return table.size() < 2; });
  return tables;
}

}  // namespace

std::vector<Table> differences_in(const Report& report) {
  if (is_of_app(report)) {
    std::vector<Table> tables(1, kernel_table_of(report));
    std::erase(tables, Table{});
    return tables;
  }
  if (std::ranges::all_of(report.results, &Result::is_in_suite)) {
    return suite_differences(report);
  }
  std::vector<Table> tables;
  std::vector<std::vector<std::string>> cases_of_table;
  std::map<std::string, std::size_t> cases_of_workload;
  const auto labels = short_labels_of(report);
  // A sweep's cases may each have a table, and only the best are of interest.
  const bool has_best = std::ranges::any_of(report.results, &Result::is_best);
  for (const auto& arms : cases_in(report)) {
    ++cases_of_workload[arms.front()->workload];
    if (has_best && arms.front()->counters.empty() &&
        std::ranges::none_of(arms, &Result::is_best)) {
      continue;
    }
    if (const auto table = differences_between(arms); table.size() > 1) {
      const auto index =
          static_cast<std::size_t>(std::ranges::find(tables, table) - tables.begin());
      if (index == tables.size()) {
        tables.push_back(table);
        cases_of_table.emplace_back();
      }
      cases_of_table[index].push_back(
          labels.at(static_cast<std::size_t>(arms.front() - report.results.data())));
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

}  // namespace gpx::bench
