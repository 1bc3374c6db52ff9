#include "bench/measurement.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <utility>

#include "bench/worker.hpp"

namespace gpx::bench {
namespace {

using support::Outcome;

/// A batch this long hides the cost of starting it and waiting for it.
constexpr double batch_seconds = 0.02;
constexpr std::uint64_t most_repetitions = 1'000'000;
/// A run this long needs no warm-up, and profiling does not disturb it.
constexpr double long_run_seconds = 0.5;
constexpr std::size_t most_rounds = 7;

/// One arm while its case is measured.
class Contender {
 public:
  explicit Contender(Result result) : result_{std::move(result)} {}

  [[nodiscard]] const Result& result() const { return result_; }

  /// How many samples fit in the time of one long run.
  [[nodiscard]] std::size_t affordable_rounds() const {
    return static_cast<std::size_t>(
        std::clamp<double>(long_run_seconds / batch_time_, 1, most_rounds));
  }

  /// Takes a step unless the arm has failed, and makes it fail if the step does.
  template <class Step>
  void attempt(const Step& step) {
    if (!result_.is_ok()) {
      return;
    }
    try {
      std::invoke(step, *this);
    } catch (const WorkerFailure& failure) {
      worker_.reset();
      result_.outcome = failure.outcome;
      result_.reason = failure.what();
      result_.blocks = result_.device_blocks = result_.reference_blocks = {};
    }
  }

  void begin_block(const Request& request, const Values& options) {
    worker_ = std::make_unique<Worker>(request.timeout);
    info_ = worker_->prepare(result_, options, request.seed);
    result_.details = info_.details;
    worker_->poison();
    worker_->sample({.warm_up = false});
    const auto check = verify("before");
    result_.reference = check.reference;
    if (check.reference_time.count() > 0) {
      result_.reference_blocks.push_back(info_.work / check.reference_time.count());
    }
    if (result_.blocks.empty()) {
      calibrate();
    }
    worker_->poison();
    samples_.clear();
  }

  void take_sample() {
    const auto sample = worker_->sample(batch(is_long()));
    samples_.push_back(rate(sample.wall));
    device_seconds_ = sample.device;
  }

  void end_block() {
    // Before the profiled batch, which would hide what the timed ones wrote.
    verify("after");
    if (!is_long() && info_.uses_given_queue) {
      device_seconds_ = worker_->sample(batch(true)).device;
    }
    result_.blocks.push_back(median_of(samples_));
    if (device_seconds_ && *device_seconds_ > 0) {
      result_.device_blocks.push_back(rate(*device_seconds_));
    }
    std::exchange(worker_, nullptr)->dismiss();
  }

 private:
  [[nodiscard]] bool is_long() const { return batch_time_ >= long_run_seconds; }

  [[nodiscard]] SampleRequest batch(bool on_device_clock) const {
    return {repetitions_, !is_long(), on_device_clock && info_.uses_given_queue};
  }

  [[nodiscard]] double rate(double seconds) const {
    return info_.work * static_cast<double>(repetitions_) / seconds;
  }

  Check verify(const std::string& when) {
    auto check = worker_->check();
    if (!check.mismatch.empty()) {
      throw WorkerFailure{Outcome::wrong_result,
                          "wrong result " + when + " timing: " + check.mismatch};
    }
    return check;
  }

  /// Once for all blocks, so that they measure the same batch.
  void calibrate() {
    const auto time_batch = [&] { return worker_->sample({repetitions_, false}).wall; };
    for (batch_time_ = time_batch(); batch_time_ < batch_seconds && repetitions_ < most_repetitions;
         batch_time_ = time_batch()) {
      const auto growth = std::min(1.2 * batch_seconds / batch_time_, 100.0);
      repetitions_ = std::min(
          static_cast<std::uint64_t>(std::ceil(static_cast<double>(repetitions_) * growth)),
          most_repetitions);
    }
  }

  Result result_;
  std::unique_ptr<Worker> worker_;
  JobInfo info_;
  std::uint64_t repetitions_ = 1;
  double batch_time_ = batch_seconds;
  std::vector<double> samples_;
  std::optional<double> device_seconds_;
};

/// Shuffled, so that no arm is always the first to allocate or the next after another.
void in_random_order(std::vector<Contender>& contenders, std::mt19937_64& random,
                     const std::function<void(Contender&)>& step) {
  std::vector<std::reference_wrapper<Contender>> order{contenders.begin(), contenders.end()};
  std::ranges::shuffle(order, random);
  for (Contender& contender : order) {
    contender.attempt(step);
  }
}

}  // namespace

std::vector<Result> measure_case(const Request& request, const UserFiles& files,
                                 const std::vector<Arm>& arms, const Values& parameters,
                                 const std::function<void(std::size_t block)>& on_block) {
  std::vector<Contender> contenders;
  contenders.reserve(arms.size());
  for (const auto& arm : arms) {
    contenders.emplace_back(
        Result{.workload = request.workload->name,
               .workload_version = request.workload->version,
               .parameters = parameters,
               .arm = arm,
               .outcome = arm.obstacle.empty() ? Outcome::ok : Outcome::nothing_ran,
               .reason = arm.obstacle,
               .unit = request.workload->unit});
  }

  std::mt19937_64 random{request.seed};
  bool outputs_are_written = false;
  for (std::size_t block = 0; block < request.blocks; ++block) {
    on_block(block);
    auto rounds = most_rounds;
    in_random_order(contenders, random, [&](Contender& contender) {
      contender.begin_block(
          request, outputs_are_written ? files.options_without_outputs() : files.options());
      outputs_are_written = true;
      rounds = std::min(rounds, contender.affordable_rounds());
    });
    for (std::size_t round = 0; round < rounds; ++round) {
      in_random_order(contenders, random, &Contender::take_sample);
    }
    in_random_order(contenders, random, &Contender::end_block);
  }

  std::vector<Result> results(contenders.size());
  std::ranges::transform(contenders, results.begin(), &Contender::result);
  return results;
}

}  // namespace gpx::bench
