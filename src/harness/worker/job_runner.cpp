#include "src/harness/worker/job_runner.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <gpx/gpx.hpp>

namespace gpx::bench {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

double seconds_since(Clock::time_point start) {
  return Seconds{Clock::now() - start}.count();
}

}  // namespace

JobRunner::JobRunner(const Workload& workload, const Setup& setup, bool has_cold_cache)
    : device_{setup.device}, language_{setup.language}, job_{workload.prepare(setup)} {
  auto info = job_->info();
  queue_ = device_.create_queue(info.queue);
  // Profiling slows small launches, so the headline figure comes from a queue without it.
  info.queue.profiling = true;
  profiling_queue_ = info.has_device_time ? device_.create_queue(info.queue) : Queue{};
  if (has_cold_cache) {
    evictor_.emplace(device_);
  }
}

void JobRunner::run_uncounted() {
  job_->poison(queue_);
  job_->run(queue_);
}

std::vector<CounterValue> JobRunner::count(const std::vector<std::string>& names) {
  run_uncounted();
  // Restoring between the passes would be counted, so it is done for all of them beforehand.
  constexpr std::uint64_t max_passes = 64;
  const auto ready = restore_inputs(queue_, max_passes);
  std::uint64_t passes = 0;
  auto counters = queue_.count(names, [&] {
    ++passes;
    job_->run(queue_);
  });
  for (auto& counter : counters) {
    if (passes > ready && ready < max_passes && counter.status == CounterStatus::ok) {
      counter.status = CounterStatus::partial;
      counter.reason = "some passes ran on changed inputs; ask for fewer counters at once";
    }
  }
  return counters;
}

void JobRunner::run_between_markers() {
  const auto text = fmt::format("{} void {}(int unused) {{}}",
                                language_ == Language::hip ? R"(extern "C" __global__)" : "kernel",
                                marker_kernel);
  const auto marker = device_.build(Source::from_text(text, language_)).kernel(marker_kernel);
  const auto mark = [&] {
    queue_.finish();
    queue_.launch(marker, {.global = 1}, 0);
    queue_.finish();
  };
  run_uncounted();
  restore_inputs(queue_, 1);
  mark();
  job_->run(queue_);
  mark();
}

std::uint64_t JobRunner::restore_inputs(const Queue& queue, std::uint64_t runs) {
  const auto ready = std::clamp<std::uint64_t>(job_->restore_inputs(queue, runs), 1, runs);
  queue.finish();
  return ready;
}

/// It takes the device's time too if `total` has one.
void JobRunner::time_runs(const Queue& queue, std::uint64_t runs, Sample& total) {
  std::optional<Seconds> own;
  const auto batch = [&] {
    for (std::uint64_t done = 0; done < runs; ++done) {
      job_->run(queue);
      if (const auto time = job_->own_time()) {
        own = own.value_or(Seconds{}) + *time;
      }
    }
  };
  Event timed;
  const auto start = Clock::now();
  if (total.device) {
    timed = queue.submit(batch);
  } else {
    batch();
  }
  total.calls += seconds_since(start);
  queue.finish();
  const Seconds wall{seconds_since(start)};
  const auto on_device = timed ? Seconds{timed.duration()} : wall;
  total.wall += wall.count();
  // The wall time of a lone run is mostly the wait for its start and its end.
  total.timed += own.value_or(evictor_ ? on_device : wall).count();
  if (total.device) {
    *total.device += on_device.count();
  }
}

Sample JobRunner::sample(const SampleRequest& request) {
  Sample total;
  if (request.on_device_clock || (evictor_ && profiling_queue_)) {
    total.device = 0;
  }
  const auto& queue = total.device ? profiling_queue_ : queue_;
  if (request.warm_up) {
    restore_inputs(queue, 1);
    job_->run(queue);
    queue.finish();
  }
  const auto start = Clock::now();
  for (auto left = request.repetitions; left != 0;) {
    const auto runs = restore_inputs(queue, evictor_ ? 1 : left);
    if (evictor_) {
      evictor_->evict(queue);
    }
    time_runs(queue, runs, total);
    left -= runs;
  }
  total.restoring = seconds_since(start) - total.wall;
  return total;
}

}  // namespace gpx::bench
