#include "src/report/fleet.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <string>
#include <tuple>

#include "src/report/changes.hpp"

namespace gpx::bench {
namespace {

constexpr std::size_t min_devices = 3;
constexpr double min_gap = 0.05;
/// Four standard deviations of a normal distribution, in median absolute deviations.
constexpr double max_deviations = 4 * 1.4826;

using Members = std::vector<Outlier>;

std::size_t devices_among(const Members& members) {
  std::set<std::tuple<std::string, std::string, std::string>> places;
  for (const auto& member : members) {
    places.emplace(member.run->environment_value("host"), member.run->environment_value("rank"),
                   device_label_of(member.result->arm));
  }
  return places.size();
}

/// The blocks' figures as speeds, so that higher is better whatever the unit.
std::vector<double> speeds_of(const Result& result, double relative_to = 1) {
  auto speeds = result.blocks;
  for (auto& speed : speeds) {
    speed = (result.better == Better::higher ? speed : 1 / speed) / relative_to;
  }
  return speeds;
}

void add_outliers(std::vector<Outlier>& outliers, Members members) {
  const auto model =
      std::ranges::find_if(members, [](const auto& member) { return member.result->is_ok(); });
  if (model == members.end()) {
    return;
  }
  const auto& first = *model->result;
  std::ranges::copy_if(members, std::back_inserter(outliers),
                       [](const auto& member) { return !member.result->is_ok(); });
  std::erase_if(members,
                [&](const auto& member) { return !are_comparable(first, *member.result); });

  std::vector<double> figures;
  for (const auto& member : members) {
    figures.push_back(median_of(speeds_of(*member.result)));
  }
  const auto typical = median_of(figures);
  for (auto& figure : figures) {
    figure = std::abs((figure / typical) - 1);
  }
  const auto gap = std::max(min_gap, max_deviations * median_of(figures));
  for (const auto& member : members) {
    const auto speedup = estimate(speeds_of(*member.result, typical));
    const auto [low, high] = span_of(speedup);
    if (high < 1 - gap || low > 1 + gap) {
      outliers.push_back({member.run, member.result, speedup});
    }
  }
}

}  // namespace

std::optional<std::vector<Outlier>> outliers_in(const std::vector<StoredRun>& runs) {
  std::map<std::string, Members> by_id;
  for (const auto& run : runs) {
    for (std::size_t index = 0; index < run.ids.size(); ++index) {
      if (const auto& result = run.report.results[index];
          result.outcome != cli::Outcome::nothing_ran) {
        by_id[run.ids[index]].push_back({&run, &result});
      }
    }
  }
  std::erase_if(by_id, [](const auto& entry) { return devices_among(entry.second) < min_devices; });
  if (by_id.empty()) {
    return std::nullopt;
  }
  std::vector<Outlier> outliers;
  for (const auto& [id, members] : by_id) {
    add_outliers(outliers, members);
  }
  return outliers;
}

}  // namespace gpx::bench
