#include "src/report/findings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "src/harness/results/figures.hpp"
#include "src/report/fleet.hpp"

namespace gpx::bench {
namespace {

std::string figure_text(const Result* result) {
  return result != nullptr && result->is_ok() ? rounded(median_of(result->blocks)) : "";
}

Finding finding_of(const std::vector<Outlier>& outliers) {
  if (outliers.empty()) {
    return {"No device is out of line"};
  }
  cli::Table table{{"host", "rank", "device", "PCI address", "result", "median", "unit",
                    "against the median device"}};
  for (const auto& [run, result, speedup] : outliers) {
    const auto device = result->arm.device.value_or(DeviceInfo{});
    table.push_back({run->environment_value("host"), run->environment_value("rank"), device.name,
                     device.pci_address, title_of(*result), figure_text(result), result->unit,
                     speedup ? speedup_text(*speedup) : "failed: " + result->reason});
  }
  return {"Devices that are out of line", cli::without_empty_columns(table)};
}

}  // namespace

std::string title_of(const Result& result) {
  return fmt::format("{}, {}", case_name_of(result), label_of(result.arm));
}

std::vector<Finding> findings_in(const std::vector<StoredRun>& runs) {
  std::vector<Finding> findings;
  if (const auto outliers = outliers_in(runs)) {
    findings.push_back(finding_of(*outliers));
  }
  const StoredRun* last = nullptr;
  for (const auto& change : changes_in(runs)) {
    if (std::exchange(last, change.run) != change.run) {
      findings.push_back({fmt::format("{} against {}", change.run->file, runs.front().file),
                          {{"workload", "case", "arm", "baseline", "median", "unit", "speed-up"}}});
    }
    const auto& result = change.either_result();
    findings.back().table.push_back(
        {result.workload, text_of(result.parameters), label_of(result.arm),
         figure_text(change.before), figure_text(change.after), result.unit,
         change.speedup ? speedup_text(*change.speedup) : change.why_not_compared()});
  }
  return findings;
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
