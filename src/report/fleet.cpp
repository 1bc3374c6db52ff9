#include "src/report/fleet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "src/report/changes.hpp"
#include "src/report/measured_work.hpp"

namespace gpx::bench {
namespace {

constexpr std::size_t min_devices = 3;
constexpr double min_gap = 0.05;
/// Four standard deviations of a normal distribution, in median absolute deviations.
constexpr double max_deviations = 4 * 1.4826;

struct Member {
  const StoredRun* run = nullptr;
  const Result* result = nullptr;

  [[nodiscard]] Concern concern(std::string text) const {
    return {run, result, label_of(result->arm), std::move(text)};
  }
};
using Members = std::vector<Member>;

/// The host and the rank. One machine may have written several files.
using Machine = std::pair<std::string, std::string>;

Machine machine_of(const StoredRun& run) {
  return {run.environment_value("host"), run.environment_value("rank")};
}

std::set<std::pair<Machine, std::string>> devices_among(const Members& members) {
  std::set<std::pair<Machine, std::string>> devices;
  for (const auto& [run, result] : members) {
    devices.emplace(machine_of(*run), device_label_of(result->arm));
  }
  return devices;
}

/// The blocks' figures as speeds, so that higher is better whatever the unit.
std::vector<double> speeds_of(const Result& result, double relative_to = 1) {
  auto speeds = result.blocks;
  for (auto& speed : speeds) {
    speed = (result.better == Better::higher ? speed : 1 / speed) / relative_to;
  }
  return speeds;
}

void add_outliers(Fleet& fleet, const Members& members) {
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
      fleet.outliers.push_back({member.run, member.result, speedup});
    }
  }
  fleet.compared += members.size();
}

/// Groups the members that measured just the same work, with the largest group first.
std::vector<Members> grouped_by_work(const Members& members) {
  using Digests = std::optional<std::vector<std::string>>;
  std::map<std::tuple<int, std::string, Better, Digests, bool, std::string>, std::size_t> places;
  std::vector<Members> groups;
  for (const auto& member : members) {
    const auto [version, unit, better, data, reuses_inputs, restored] =
        work_of(*member.run, *member.result);
    Digests digests;
    if (data) {
      std::ranges::transform(*data, std::back_inserter(digests.emplace()), &Input::sha256);
    }
    const auto [place, is_new] = places.try_emplace(
        {version, unit, better, digests, reuses_inputs, restored}, groups.size());
    (is_new ? groups.emplace_back() : groups[place->second]).push_back(member);
  }
  // Of two groups of one size, that of the earlier file comes first.
  std::ranges::sort(groups, [](const Members& one, const Members& other) {
    return std::pair{other.size(), one.front().run} < std::pair{one.size(), other.front().run};
  });
  return groups;
}

/// Keeps the commonest work and what compares with it. A file that records no data compares with
/// any, so each group is checked against all that were kept, lest it join two kinds of data.
Members keep_comparable(Fleet& fleet, const Members& members) {
  Members kept;
  Members models;
  for (const auto& group : grouped_by_work(members)) {
    const auto work = work_of(*group.front().run, *group.front().result);
    std::optional<std::string> mismatch;
    for (auto model = models.begin(); model != models.end() && !mismatch; ++model) {
      mismatch = mismatch_between(work, work_of(*model->run, *model->result), model->run->file);
    }
    if (mismatch) {
      for (const auto& member : group) {
        fleet.gaps.push_back(member.concern("not comparable: " + *mismatch));
      }
    } else {
      models.push_back(group.front());
      kept.insert(kept.end(), group.begin(), group.end());
    }
  }
  return kept;
}

/// Accounts for each result of one id.
void survey_results(Fleet& fleet, const Members& members) {
  Members measured;
  for (const auto& member : members) {
    const auto& result = *member.result;
    if (result.outcome == cli::Outcome::nothing_ran) {
      fleet.gaps.push_back(member.concern("skipped: " + result.reason));
    } else if (!result.is_ok()) {
      fleet.failures.push_back(member.concern("failed: " + result.reason));
    } else if (result.is_screened_out) {
      fleet.gaps.push_back(member.concern("screened out"));
    } else {
      measured.push_back(member);
      for (const auto& doubt : doubts_about(result)) {
        fleet.gaps.push_back(member.concern("in doubt: " + doubt));
      }
    }
  }
  const auto comparable = keep_comparable(fleet, measured);
  if (devices_among(comparable).size() >= min_devices) {
    add_outliers(fleet, comparable);
    return;
  }
  for (const auto& member : comparable) {
    fleet.gaps.push_back(
        member.concern(fmt::format("not compared: fewer than {} devices alike", min_devices)));
  }
}

/// A machine's first file, and one result of each of its devices, by the device's label.
struct Inventory {
  const StoredRun* run = nullptr;
  std::map<std::string, Member> devices{};
};

/// Names the devices and machines that lack a result which `holders` have.
void add_missing(Fleet& fleet, const std::map<Machine, Inventory>& machines,
                 const Members& holders) {
  const auto& model = *holders.front().result;
  const auto present = devices_among(holders);
  std::vector<Concern> missing;
  for (const auto& [machine, inventory] : machines) {
    auto arm = model.arm;
    bool has_backend = false;
    for (const auto& [label, member] : inventory.devices) {
      if (member.result->arm.backend == arm.backend) {
        has_backend = true;
        if (!present.contains({machine, label})) {
          arm.device = member.result->arm.device;
          missing.push_back({member.run, &model, label_of(arm), "missing"});
        }
      }
    }
    if (!has_backend) {
      arm.device.reset();
      missing.push_back({inventory.run, &model, label_of(arm), "missing"});
    }
  }
  // What one or two machines of many ran is their own extra, and is listed as not compared.
  if (present.size() >= std::min(min_devices, missing.size())) {
    fleet.gaps.insert(fleet.gaps.end(), missing.begin(), missing.end());
  }
}

/// An id ends in the device's name. Without that, it matches across kinds of device.
std::string without_device_name(const std::string& id, const Arm& arm) {
  return arm.device && id.ends_with(arm.device->name)
             ? id.substr(0, id.size() - arm.device->name.size())
             : id;
}

}  // namespace

std::optional<Fleet> survey_fleet(const std::vector<StoredRun>& runs) {
  Fleet fleet;
  std::map<Machine, Inventory> machines;
  std::map<std::string, Members> by_id;
  std::map<std::string, Members> on_any_device;
  for (const auto& run : runs) {
    auto& inventory = machines.try_emplace(machine_of(run), Inventory{&run}).first->second;
    if (run.was_interrupted()) {
      fleet.gaps.push_back({.run = &run, .text = "interrupted: " + run.file});
    } else if (run.ids.empty()) {
      fleet.gaps.push_back({.run = &run, .text = "no results: " + run.file});
    }
    for (std::size_t index = 0; index < run.ids.size(); ++index) {
      const Member member{&run, &run.report.results[index]};
      inventory.devices.try_emplace(device_label_of(member.result->arm), member);
      by_id[run.ids[index]].push_back(member);
      on_any_device[without_device_name(run.ids[index], member.result->arm)].push_back(member);
    }
  }
  if (machines.size() < min_devices && std::ranges::none_of(by_id, [](const auto& entry) {
        return devices_among(entry.second).size() >= min_devices;
      })) {
    return std::nullopt;
  }
  for (const auto& [id, members] : by_id) {
    survey_results(fleet, members);
  }
  for (const auto& [id, holders] : on_any_device) {
    if (std::ranges::any_of(holders, [](const Member& holder) {
          return holder.result->outcome != cli::Outcome::nothing_ran &&
                 !holder.result->is_screened_out;
        })) {
      add_missing(fleet, machines, holders);
    }
  }
  return fleet;
}

}  // namespace gpx::bench
