#include "src/harness/measure/arm_measurement.hpp"

#include <algorithm>
#include <cmath>

#include "src/harness/measure/rocprof.hpp"

namespace gpx::bench {
namespace {

using cli::Outcome;

/// A batch this long hides the cost of starting it and waiting for it.
constexpr double batch_seconds = 0.005;
constexpr double max_preferred_batch_seconds = 0.1;
constexpr double max_restoring_seconds = 0.25;
constexpr std::uint64_t max_repetitions = 1'000'000;
/// A run this long needs no warm-up, and profiling does not disturb it.
constexpr double long_run_seconds = 0.1;
constexpr double max_sampling_seconds = 0.3;
constexpr double max_rounds = 5;
/// Short batches that disagree by more than this get further rounds, up to the time below.
constexpr double steady_ratio = 1.01;
constexpr double unsteady_sampling_seconds = 0.06;

/// Takes a sample again if a suspension fell into it. Jobs that take turns on a machine are
/// suspended again and again, so the tries are limited.
Sample undisturbed_sample(Worker& worker, const SampleRequest& request) {
  constexpr int max_tries = 3;
  auto sample = worker.sample(request);
  for (int tries = 1; sample.was_suspended && tries < max_tries; ++tries) {
    sample = worker.sample(request);
  }
  return sample;
}

}  // namespace

std::size_t ArmMeasurement::affordable_rounds() const {
  return static_cast<std::size_t>(
      std::clamp<double>(max_sampling_seconds / batch_time_, 1, max_rounds));
}

bool ArmMeasurement::has_time_left() const {
  const auto spent = static_cast<double>(samples_.size()) * std::max(batch_time_, batch_seconds);
  return !result_.is_ok() || spent < unsteady_sampling_seconds;
}

bool ArmMeasurement::is_unsteady() const {
  return result_.is_ok() && !samples_.empty() &&
         std::ranges::max(samples_) > steady_ratio * std::ranges::min(samples_);
}

void ArmMeasurement::prepare(JobRequest request) {
  if (!result_.answer.empty()) {
    request.sweep_file.clear();
  }
  info_ = worker().prepare(result_, request);
  was_prepared_ = true;
  if (result_.blocks.empty()) {
    result_.details = info_.details;
  }
}

void ArmMeasurement::inspect(bool keeps_assembly) {
  if (std::exchange(was_inspected_, true)) {
    return;
  }
  result_.kernels = worker().inspect();
  for (auto& kernel : result_.kernels) {
    if (!keeps_assembly) {
      kernel.assembly = kernel.why_no_assembly = "";
    }
  }
}

Counts ArmMeasurement::count_by_runtime(const std::vector<std::string>& names) {
  try {
    return worker().count(names);
  } catch (const WorkerFailure& failure) {
    if (failure.outcome != Outcome::nothing_ran) {
      throw;
    }
    Counts none;
    for (const auto& name : names) {
      none.values.push_back({.name = name, .reason = failure.what()});
    }
    return none;
  }
}

void ArmMeasurement::count(const JobRequest& request, const std::vector<std::string>& names,
                           bool are_required) {
  prepare(request);
  auto [values, mismatch] = count_by_runtime(names);
  const auto profiler = Rocprof::find_for(*result_.arm.device, pool_->timeout());
  if (profiler &&
      std::ranges::none_of(values, [](const auto& counter) { return counter.value.has_value(); })) {
    // The profiler's worker needs the memory.
    worker().release();
    values = profiler->count(result_, request, names);
    prepare(request);
    mismatch = worker().check_counters(values);
  }
  if (are_required && std::ranges::all_of(values, [](const auto& counter) {
        return counter.status == CounterStatus::unsupported;
      })) {
    throw WorkerFailure{Outcome::nothing_ran, values.front().reason};
  }
  result_.counters = values;
  if (!mismatch.empty()) {
    throw WorkerFailure{Outcome::wrong_result, "wrong counters: " + mismatch};
  }
  worker().release();
}

void ArmMeasurement::begin_block() {
  if (info_.needs_warm_up || batch_time_ == 0) {
    try_once();
  }
  if (batch_time_ == 0) {
    calibrate();
  }
  worker().poison();
  samples_.clear();
}

void ArmMeasurement::try_once() {
  worker().poison();
  worker().sample({.warm_up = false});
  const auto check = verify("before");
  result_.reference = check.reference;
  basis_ = check.basis;
  result_.warnings = check.warnings;
  result_.problem = check.problem;
  if (result_.answer.empty()) {
    result_.answer = check.answer;
  }
  result_.details = worker().info().details;
}

void ArmMeasurement::take_sample() {
  const auto sample = undisturbed_sample(worker(), batch(is_long()));
  samples_.push_back(figure(sample.timed, result_.batch));
  device_seconds_ = sample.device;
  disturbances_.read_clock(result_.arm);
  // A profiling queue makes the calls slower.
  if (info_.has_device_time && !sample.device) {
    const auto us_for_run = 1e6 / static_cast<double>(result_.batch);
    run_times_.push_back(sample.wall * us_for_run);
    call_times_.push_back(sample.calls * us_for_run);
  }
}

void ArmMeasurement::end_block() {
  // Before the profiled batch, which would hide what the timed ones wrote.
  verify("after");
  if (!is_long() && info_.has_device_time) {
    device_seconds_ = undisturbed_sample(worker(), batch(true)).device;
  }
  disturbances_.look_for_others(result_.arm, pool_->size());
  result_.disturbances = disturbances_.warnings(result_.arm);
  worker().release();
  if (std::exchange(discards_blocks_, false)) {
    clear_figures();
  }
  result_.blocks.push_back(median_of(samples_));
  add_rates(result_.blocks.back());
  result_.samples.push_back(samples_);
  if (!run_times_.empty()) {
    result_.host_time = {median_of(run_times_), median_of(call_times_)};
  }
  if (device_seconds_ && *device_seconds_ > 0) {
    result_.device_blocks.push_back(figure(*device_seconds_, result_.batch));
  }
  if (reference_seconds_ > 0) {
    result_.reference_blocks.push_back(figure(reference_seconds_, 1));
  }
}

void ArmMeasurement::fail(const WorkerFailure& failure) {
  // A sweep may skip hundreds of cases while it sets them up, which leaves the worker sound.
  if (failure.outcome != Outcome::nothing_ran || was_prepared_) {
    pool_->kill(worker_name_);
  }
  result_.outcome = failure.outcome;
  result_.reason = failure.what();
  result_.warnings = result_.disturbances = {};
  clear_figures();
}

void ArmMeasurement::clear_figures() {
  result_.blocks = result_.device_blocks = result_.reference_blocks = {};
  result_.samples = {};
  result_.rates = {};
  result_.host_time.reset();
}

void ArmMeasurement::add_rates(double figure) {
  const auto runs_per_second =
      (result_.better == Better::higher ? figure : 1 / figure) / info_.work;
  for (const auto& [unit, amount] :
       {std::pair{flops_unit, info_.flops}, {bytes_unit, info_.bytes}}) {
    if (amount > 0) {
      const auto known = std::ranges::find(result_.rates, unit, &Rate::unit);
      auto& rate = known != result_.rates.end() ? *known : result_.rates.emplace_back(Rate{unit});
      rate.blocks.push_back(amount * runs_per_second / 1e9);
    }
  }
}

bool ArmMeasurement::is_long() const {
  return batch_time_ >= long_run_seconds;
}

SampleRequest ArmMeasurement::batch(bool on_device_clock) const {
  return {result_.batch, info_.needs_warm_up && !is_long(),
          on_device_clock && info_.has_device_time};
}

double ArmMeasurement::figure(double seconds, std::uint64_t runs) const {
  const auto rate = info_.work * static_cast<double>(runs) / seconds;
  return result_.better == Better::higher ? rate : 1 / rate;
}

Check ArmMeasurement::verify(const std::string& when) {
  auto check = worker().check();
  if (!check.mismatch.empty()) {
    throw WorkerFailure{Outcome::wrong_result,
                        "wrong result " + when + " timing: " + check.mismatch};
  }
  if (check.reference_time.count() > 0) {
    reference_seconds_ = check.reference_time.count();
  }
  return check;
}

/// Once for all blocks, so that they measure the same batch.
void ArmMeasurement::calibrate() {
  auto& runs = result_.batch;
  const auto runs_in = [&](double seconds, double max_growth) {
    const auto growth = std::min(seconds / batch_time_, max_growth);
    return static_cast<std::uint64_t>(std::ceil(static_cast<double>(runs) * growth));
  };
  while (true) {
    const auto sample = undisturbed_sample(worker(), {runs, false});
    batch_time_ = sample.wall;
    // A short kernel on large inputs would otherwise spend minutes on restoring them.
    const auto max_growth = std::min(max_restoring_seconds / sample.restoring, 100.0);
    if (batch_time_ >= batch_seconds || runs >= max_repetitions || max_growth < 1.5) {
      break;
    }
    runs = std::min(runs_in(1.2 * batch_seconds, max_growth), max_repetitions);
  }
  if (const auto preferred = std::min(info_.batch, runs_in(max_preferred_batch_seconds, 100));
      preferred > runs) {
    batch_time_ *= static_cast<double>(preferred) / static_cast<double>(runs);
    runs = preferred;
  }
}

}  // namespace gpx::bench
