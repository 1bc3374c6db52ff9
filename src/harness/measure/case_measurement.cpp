#include "src/harness/measure/case_measurement.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include <gpx/error.hpp>

namespace gpx::bench {
namespace {

using cli::Outcome;

/// Takes a step unless the arm has failed, and makes it fail if the step does. If there is to be
/// another try, a lack of memory is passed on instead.
void attempt(ArmMeasurement& arm, const std::function<void(ArmMeasurement&)>& step,
             bool may_retry = false) {
  if (!arm.result().is_ok()) {
    return;
  }
  try {
    step(arm);
  } catch (const WorkerFailure& failure) {
    if (may_retry && failure.is_out_of_memory) {
      throw;
    }
    arm.fail(failure);
  }
}

}  // namespace

CaseMeasurement::CaseMeasurement(const Request& request, const UserFiles& files, WorkerPool& pool,
                                 const Task& task, const std::vector<Arm>& arms,
                                 const Values& parameters, bool is_first_case, bool has_other_cases)
    : request_{&request},
      files_{&files},
      pool_{&pool},
      task_{&task},
      writes_outputs_{is_first_case},
      has_other_cases_{has_other_cases} {
  const auto& workload = *task.workload;
  std::map<std::string, int> workers_named;
  for (const auto& arm : arms) {
    const auto device_and_language =
        fmt::format("{} {}", device_label_of(arm), to_string(arm.language));
    arms_.emplace_back(
        Result{.workload = workload.name,
               .workload_version = workload.version,
               .parameters = parameters,
               .arm = arm,
               .outcome = arm.skip_reason.empty() ? Outcome::ok : Outcome::nothing_ran,
               .reason = arm.skip_reason,
               .unit = workload.unit,
               .better = workload.better,
               .inputs = task.inputs,
               .is_in_suite = workload.is_suite},
        pool, fmt::format("{} {}", device_and_language, workers_named[device_and_language]++));
  }
}

bool CaseMeasurement::has_running_arm() const {
  return !is_screened_out_ && std::ranges::any_of(arms_, &Result::is_ok, &ArmMeasurement::result);
}

const std::vector<std::string>& CaseMeasurement::counters() const {
  return request_->counters.empty() ? task_->workload->counters : request_->counters;
}

void CaseMeasurement::read_counters() {
  for (auto& arm : arms_) {
    attempt(arm, [&](ArmMeasurement& arm) {
      arm.count({without_outputs(*task_), request_->seed, files_->clear_shared_file()}, counters(),
                !task_->workload->counters.empty());
    });
  }
}

void CaseMeasurement::end_screening(bool is_finalist) {
  is_screened_out_ = !is_finalist;
  std::ranges::for_each(arms_, &ArmMeasurement::restart);
}

void CaseMeasurement::run_block(std::mt19937_64& random) {
  const auto before = arms_;
  run_arms(random);
  if (const auto input = files_->changed_input()) {
    arms_ = before;
    throw InvalidArgument{*input + " changed during the run, and is too large for a snapshot"};
  }
}

void CaseMeasurement::run_arms(std::mt19937_64& random) {
  Group all;
  for (auto& arm : arms_) {
    if (arm.result().is_ok()) {
      all.push_back(&arm);
    }
  }
  // The first arm's outputs are the model for the others. After that, no arm may always be the
  // first to allocate.
  if (!std::exchange(is_first_block_, false)) {
    std::ranges::shuffle(all, random);
  }
  const auto shared_file = files_->clear_shared_file();
  if (is_interleaved_ && run_together(all, shared_file, random)) {
    return;
  }
  is_interleaved_ = false;
  for (auto* arm : all) {
    // An idle worker holds device memory too.
    pool_->dismiss_all();
    run_together({arm}, shared_file, random);
  }
}

bool CaseMeasurement::run_together(Group group, const std::string& shared_file,
                                   std::mt19937_64& random) {
  auto rounds = std::numeric_limits<std::size_t>::max();
  const auto begin = [&](ArmMeasurement& arm) {
    const bool compares_cases = has_other_cases_ && task_->workload->is_sweep;
    arm.prepare({writes_outputs_ ? task_->options : without_outputs(*task_), request_->seed,
                 shared_file, compares_cases ? files_->sweep_file() : "",
                 request_->has_cold_cache});
    arm.inspect(request_->assembly_folder.has_value());
    arm.begin_block();
    writes_outputs_ = false;
    rounds = std::min(rounds, arm.affordable_rounds());
  };
  try {
    for (auto* arm : group) {
      attempt(*arm, begin, group.size() > 1);
    }
  } catch (const WorkerFailure&) {
    return false;
  }
  const auto in_random_order = [&](void (ArmMeasurement::*step)()) {
    std::ranges::shuffle(group, random);
    for (auto* arm : group) {
      attempt(*arm, step);
    }
  };
  const auto is_running = [](const ArmMeasurement* arm) { return arm->result().is_ok(); };
  for (std::size_t round = 0; round < rounds && std::ranges::any_of(group, is_running); ++round) {
    in_random_order(&ArmMeasurement::take_sample);
  }
  while (std::ranges::all_of(group, &ArmMeasurement::has_time_left) &&
         std::ranges::any_of(group, &ArmMeasurement::is_unsteady)) {
    in_random_order(&ArmMeasurement::take_sample);
  }
  in_random_order(&ArmMeasurement::end_block);
  return true;
}

std::vector<Result> CaseMeasurement::results() const {
  std::set<std::string> agreeing;
  for (const auto& arm : arms_) {
    if (const auto& result = arm.result(); result.is_ok()) {
      if (result.blocks.empty()) {
        return {};
      }
      agreeing.insert(label_of(result.arm));
    }
  }
  std::vector<Result> results;
  for (const auto& arm : arms_) {
    auto& result = results.emplace_back(arm.result());
    result.is_verified =
        result.is_ok() && (arm.basis() == Basis::reference ||
                           (arm.basis() == Basis::other_arms && agreeing.size() > 1));
    result.is_interleaved = is_interleaved_;
    if (request_->has_cold_cache) {
      result.parameters.set("device_cache", std::string{"cold"});
    }
    result.is_screened_out = is_screened_out_ && result.outcome <= Outcome::nothing_ran;
    if (!result.is_verified) {
      result.reference = "";
    }
  }
  return results;
}

}  // namespace gpx::bench
