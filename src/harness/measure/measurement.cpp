#include "src/harness/measure/measurement.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

namespace gpx::bench {
namespace {

using cli::Outcome;

/// Takes a step unless the arm has failed, and makes it fail if the step does. If there is to be
/// another try, a lack of memory is passed on instead.
void attempt(Contender& contender, const std::function<void(Contender&)>& step,
             bool may_retry = false) {
  if (!contender.result().is_ok()) {
    return;
  }
  try {
    step(contender);
  } catch (const WorkerFailure& failure) {
    if (may_retry && failure.is_out_of_memory) {
      throw;
    }
    contender.fail(failure);
  }
}

}  // namespace

Measurement::Measurement(const Request& request, const UserFiles& files, WorkerPool& pool,
                         const Task& task, const std::vector<Arm>& arms, const Values& parameters,
                         bool writes_outputs)
    : request_{&request},
      files_{&files},
      pool_{&pool},
      task_{&task},
      writes_outputs_{writes_outputs} {
  const auto& workload = *task.workload;
  std::map<std::string, int> seats_taken;
  for (const auto& arm : arms) {
    const auto row = fmt::format("{} {}", place_of(arm), to_string(arm.language));
    contenders_.emplace_back(
        Result{.workload = workload.name,
               .workload_version = workload.version,
               .parameters = parameters,
               .arm = arm,
               .outcome = arm.obstacle.empty() ? Outcome::ok : Outcome::nothing_ran,
               .reason = arm.obstacle,
               .unit = workload.unit,
               .better = workload.better},
        pool, fmt::format("{} {}", row, seats_taken[row]++));
  }
}

std::string Measurement::subject() const {
  return subject_of(contenders_.front().result());
}

bool Measurement::has_running_arm() const {
  return std::ranges::any_of(contenders_, &Result::is_ok, &Contender::result);
}

const std::vector<std::string>& Measurement::counters() const {
  return request_->counters.empty() ? task_->workload->counters : request_->counters;
}

void Measurement::read_counters() {
  for (auto& contender : contenders_) {
    attempt(contender, [&](Contender& arm) {
      arm.prepare(without_outputs(*task_), request_->seed, files_->clear_shared_file());
      arm.count(counters(), !task_->workload->counters.empty());
    });
  }
}

void Measurement::run_block(std::mt19937_64& random) {
  Group all;
  for (auto& contender : contenders_) {
    if (contender.result().is_ok()) {
      all.push_back(&contender);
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
  for (auto* contender : all) {
    // An idle worker holds device memory too.
    pool_->dismiss_all();
    run_together({contender}, shared_file, random);
  }
}

bool Measurement::run_together(Group group, const std::string& shared_file,
                               std::mt19937_64& random) {
  auto rounds = std::numeric_limits<std::size_t>::max();
  const auto begin = [&](Contender& arm) {
    arm.prepare(writes_outputs_ ? task_->options : without_outputs(*task_), request_->seed,
                shared_file);
    arm.begin_block();
    writes_outputs_ = false;
    rounds = std::min(rounds, arm.affordable_rounds());
  };
  try {
    for (auto* contender : group) {
      attempt(*contender, begin, group.size() > 1);
    }
  } catch (const WorkerFailure&) {
    return false;
  }
  const auto in_random_order = [&](void (Contender::*step)()) {
    std::ranges::shuffle(group, random);
    for (auto* contender : group) {
      attempt(*contender, step);
    }
  };
  const auto is_running = [](const Contender* contender) { return contender->result().is_ok(); };
  for (std::size_t round = 0; round < rounds && std::ranges::any_of(group, is_running); ++round) {
    in_random_order(&Contender::take_sample);
  }
  in_random_order(&Contender::end_block);
  return true;
}

std::vector<Result> Measurement::results() const {
  std::set<std::string> agreeing;
  for (const auto& contender : contenders_) {
    if (const auto& result = contender.result(); result.is_ok()) {
      if (result.blocks.empty()) {
        return {};
      }
      agreeing.insert(label_of(result.arm));
    }
  }
  std::vector<Result> results;
  for (const auto& contender : contenders_) {
    auto& result = results.emplace_back(contender.result());
    result.is_verified =
        result.is_ok() && (contender.basis() == Basis::reference ||
                           (contender.basis() == Basis::other_arms && agreeing.size() > 1));
    result.is_interleaved = is_interleaved_;
    if (!result.is_verified) {
      result.reference = "";
    }
  }
  return results;
}

}  // namespace gpx::bench
