#include "src/harness/measure/arm_measurement.hpp"

#include <algorithm>
#include <cmath>

namespace gpx::bench {
namespace {

using cli::Outcome;

/// A batch this long hides the cost of starting it and waiting for it.
constexpr double batch_seconds = 0.01;
constexpr double max_preferred_batch_seconds = 0.1;
constexpr std::uint64_t max_repetitions = 1'000'000;
/// A run this long needs no warm-up, and profiling does not disturb it.
constexpr double long_run_seconds = 0.3;
constexpr double max_rounds = 5;

}  // namespace

std::size_t ArmMeasurement::affordable_rounds() const {
  return static_cast<std::size_t>(
      std::clamp<double>(long_run_seconds / batch_time_, 1, max_rounds));
}

void ArmMeasurement::prepare(const Values& options, std::uint64_t seed,
                             const std::string& shared_file) {
  info_ = worker().prepare(result_, options, seed, shared_file);
  result_.details = info_.details;
}

void ArmMeasurement::count(const std::vector<std::string>& names, bool are_required) {
  try {
    const auto [values, mismatch] = worker().count(names);
    result_.counters = values;
    if (!mismatch.empty()) {
      throw WorkerFailure{Outcome::wrong_result, "wrong counters: " + mismatch};
    }
    if (are_required && std::ranges::all_of(values, [](const auto& counter) {
          return counter.status == CounterStatus::unsupported;
        })) {
      throw WorkerFailure{Outcome::nothing_ran, values.front().name + ": " + values.front().reason};
    }
  } catch (const WorkerFailure& failure) {
    if (are_required || failure.outcome != Outcome::nothing_ran) {
      throw;
    }
    for (const auto& name : names) {
      result_.counters.push_back({.name = name, .reason = failure.what()});
    }
  }
  worker().release();
}

void ArmMeasurement::begin_block() {
  worker().poison();
  worker().sample({.warm_up = false});
  const auto check = verify("before");
  result_.reference = check.reference;
  reference_seconds_ = check.reference_time.count();
  basis_ = check.basis;
  if (batch_time_ == 0) {
    calibrate();
  }
  worker().poison();
  samples_.clear();
}

void ArmMeasurement::take_sample() {
  const auto sample = worker().sample(batch(is_long()));
  samples_.push_back(figure(sample.timed, result_.batch));
  device_seconds_ = sample.device;
}

void ArmMeasurement::end_block() {
  // Before the profiled batch, which would hide what the timed ones wrote.
  verify("after");
  if (!is_long() && info_.has_device_time) {
    device_seconds_ = worker().sample(batch(true)).device;
  }
  worker().release();
  result_.blocks.push_back(median_of(samples_));
  result_.samples.push_back(samples_);
  if (device_seconds_ && *device_seconds_ > 0) {
    result_.device_blocks.push_back(figure(*device_seconds_, result_.batch));
  }
  if (reference_seconds_ > 0) {
    result_.reference_blocks.push_back(figure(reference_seconds_, 1));
  }
}

void ArmMeasurement::fail(const WorkerFailure& failure) {
  pool_->kill(worker_name_);
  result_.outcome = failure.outcome;
  result_.reason = failure.what();
  result_.blocks = result_.device_blocks = result_.reference_blocks = {};
  result_.samples = {};
}

bool ArmMeasurement::is_long() const {
  return batch_time_ >= long_run_seconds;
}

SampleRequest ArmMeasurement::batch(bool on_device_clock) const {
  return {result_.batch, !is_long(), on_device_clock && info_.has_device_time};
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
  return check;
}

/// Once for all blocks, so that they measure the same batch.
void ArmMeasurement::calibrate() {
  auto& runs = result_.batch;
  const auto runs_in = [&](double seconds, double max_growth) {
    const auto growth = std::min(seconds / batch_time_, max_growth);
    return static_cast<std::uint64_t>(std::ceil(static_cast<double>(runs) * growth));
  };
  const auto time_batch = [&] { return worker().sample({runs, false}).wall; };
  for (batch_time_ = time_batch(); batch_time_ < batch_seconds && runs < max_repetitions;
       batch_time_ = time_batch()) {
    runs = std::min(runs_in(1.2 * batch_seconds, 100), max_repetitions);
  }
  if (const auto preferred = std::min(info_.batch, runs_in(max_preferred_batch_seconds, 100));
      preferred > runs) {
    batch_time_ *= static_cast<double>(preferred) / static_cast<double>(runs);
    runs = preferred;
  }
}

}  // namespace gpx::bench
