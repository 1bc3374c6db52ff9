#include "benchmarks/race.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>

namespace gpx::benchmark {
namespace {

constexpr double batch_seconds = 0.005;
constexpr double long_run_seconds = 0.05;
constexpr std::size_t short_rounds = 15;

double time_of(const Runner& runner, std::size_t runs) {
  const auto start = std::chrono::steady_clock::now();
  for (std::size_t run = 0; run < runs; ++run) {
    runner.run();
  }
  runner.wait();
  return std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count();
}

class Sampler {
 public:
  explicit Sampler(const Runner& runner) : runner_{&runner} {
    if (!runner.run) {
      return;
    }
    time_of(runner, 1);
    for (seconds_ = time_of(runner, runs_); seconds_ < batch_seconds;
         seconds_ = time_of(runner, runs_)) {
      runs_ *= 2;
    }
  }

  [[nodiscard]] bool is_long() const { return seconds_ > long_run_seconds; }

  [[nodiscard]] double rate() const {
    if (!runner_->run) {
      return runner_->work;
    }
    if (!is_long()) {
      time_of(*runner_, 1);
    }
    return runner_->work * static_cast<double>(runs_) / time_of(*runner_, runs_);
  }

 private:
  const Runner* runner_;
  std::size_t runs_ = 1;
  double seconds_ = 0;
};

}  // namespace

RaceResult race(const Runner& baseline, const Runner& candidate) {
  const std::array samplers{Sampler{baseline}, Sampler{candidate}};
  const auto rounds =
      std::ranges::any_of(samplers, &Sampler::is_long) ? bench::min_blocks : short_rounds;
  std::array<std::vector<double>, 2> rates;
  for (std::size_t round = 0; round < rounds; ++round) {
    for (const auto side : {round % 2, 1 - (round % 2)}) {
      rates.at(side).push_back(samplers.at(side).rate());
    }
  }
  for (const auto* runner : {&baseline, &candidate}) {
    if (runner->verify) {
      runner->verify();
    }
  }
  return {bench::median_of(rates[0]), bench::median_of(rates[1]),
          bench::paired_speedup(rates[0], rates[1])};
}

}  // namespace gpx::benchmark
