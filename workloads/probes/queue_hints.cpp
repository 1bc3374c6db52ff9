#include <fmt/format.h>

#include <algorithm>
#include <array>

#include <gpx/error.hpp>

#include "src/base/text.hpp"
#include "workloads/common/cases.hpp"
#include "workloads/probes/ticker.hpp"
#include "workloads/workloads.hpp"

namespace gpx::workloads {
namespace {

using bench::Values;
using Clock = std::chrono::steady_clock;

/// In the order of Priority and of Throttle.
constexpr std::array<std::string_view, 3> levels{"high", "medium", "low"};

template <class Hint>
std::optional<Hint> hint_of(const Values& parameters, std::string_view name) {
  if (!parameters.has(name)) {
    return std::nullopt;
  }
  return static_cast<Hint>(std::ranges::find(levels, parameters.text(name)) - levels.begin());
}

std::string describe(const QueueHints& hints) {
  if (hints.priority && hints.throttle) {
    return "priority and throttle";
  }
  if (hints.priority || hints.throttle) {
    return hints.priority ? "priority" : "throttle";
  }
  return "none";
}

/// Work on another queue, in many short groups, between which a scheduler can let other work in.
class BackgroundLoad {
 public:
  BackgroundLoad(const bench::Setup& setup, const Program& program)
      : queue_{setup.device.create_queue()}, kernel_{program.kernel("spin")} {
    const auto& device = setup.device.info();
    const bool is_gpu = device.type == DeviceType::gpu;
    const auto group_size = std::min<std::size_t>(is_gpu ? 256 : 16, kernel_.info().max_group_size);
    grid_ = {.global = device.compute_units * 128 * group_size, .local = group_size};
    steps_ = setup.parameters.has("busy_steps")
                 ? static_cast<std::uint32_t>(setup.parameters.number("busy_steps"))
                 : 8192;
    results_ = setup.device.create_buffer(grid_.global[0] * sizeof(std::uint32_t));
  }

  void poison() const {
    queue_.fill(results_, poison_word);
    queue_.finish();
  }

  /// Queues the kernel, and returns once the device has reached it.
  void start() const {
    const auto reached = queue_.marker();
    queue_.launch(kernel_, grid_, results_, seed, steps_);
    queue_.flush();
    reached.wait();
  }

  void finish() const { queue_.finish(); }

  [[nodiscard]] bool is_right() const {
    auto expected = seed;
    for (auto step = steps_; step != 0; --step) {
      expected = (expected * expected) + step;
    }
    std::vector<std::uint32_t> results(grid_.global[0]);
    queue_.read(results_, results);
    return std::ranges::all_of(results, [&](std::uint32_t result) { return result == expected; });
  }

 private:
  static constexpr std::uint32_t seed = 3;

  Queue queue_;
  Kernel kernel_;
  Grid grid_;
  std::uint32_t steps_;
  Buffer results_;
};

class HintJob final : public bench::Job {
 public:
  explicit HintJob(const bench::Setup& setup)
      : options_{.priority = hint_of<Priority>(setup.parameters, "priority"),
                 .throttle = hint_of<Throttle>(setup.parameters, "throttle")},
        applied_{setup.device.create_queue(options_).applied_hints()},
        ticker_{setup} {
    if (setup.parameters.has("busy")) {
      load_.emplace(setup, ticker_.program());
    }
  }

  [[nodiscard]] bench::JobInfo info() const override {
    auto details = ticker_.describe();
    details.set("applied_hints", describe(applied_));
    // No device time: PoCL refuses a profiling queue that has hints.
    return {.work = microsecond, .details = details, .has_device_time = false, .queue = options_};
  }

  void poison(const Queue& queue) override {
    ticker_.reset(queue);
    if (load_) {
      load_->poison();
    }
  }

  void run(const Queue& queue) override {
    if (load_) {
      load_->start();
    }
    const auto start = Clock::now();
    ticker_.tick(queue);
    queue.finish();
    latency_ = Clock::now() - start;
    if (load_) {
      load_->finish();
    }
  }

  [[nodiscard]] std::optional<std::chrono::duration<double>> own_time() const override {
    return latency_;
  }

  bench::Check check(const Queue& queue) override {
    if (load_ && !load_->is_right()) {
      return {"the kernel that keeps the device busy gave a wrong value"};
    }
    return ticker_.check(queue);
  }

 private:
  QueueOptions options_;
  QueueHints applied_;
  Ticker ticker_;
  std::optional<BackgroundLoad> load_;
  std::chrono::duration<double> latency_{};
};

void add_combinations(std::vector<Values>& list) {
  for (std::size_t both = 1; both < 16; ++both) {
    auto& parameters = list.emplace_back();
    for (const auto& [name, level] : {std::pair{"priority", both % 4}, {"throttle", both / 4}}) {
      if (level != 0) {
        parameters.set(name, std::string{levels.at(level - 1)});
      }
    }
  }
}

std::vector<Values> hint_cases(const Values& options, const std::vector<DeviceInfo>& /*devices*/) {
  if (options.has("busy-steps") && options.number("busy-steps") > UINT32_MAX) {
    throw InvalidArgument{"--busy-steps must be below 2^32"};
  }
  std::vector<Values> list;
  for (const auto& state : options.texts("state")) {
    if (state == "idle") {
      add_combinations(list);
      continue;
    }
    for (const std::string priority : {"high", "low"}) {
      list.push_back({{"priority", priority}, {"busy", true}});
      if (options.has("busy-steps")) {
        list.back().set("busy_steps", options.number("busy-steps"));
      }
    }
  }
  return list;
}

}  // namespace

bench::Workload queue_hints_workload() {
  return {
      .name = "queue-hints",
      .summary = "The latency of a small kernel on queues with priority and throttle hints",
      .unit = "us",
      .better = bench::Better::lower,
      .options =
          {choice_list(
               "state",
               "all 15 combinations on an idle device, or a high and a low priority on a busy one",
               {"idle", "busy"}),
           {"busy-steps", bench::OptionKind::size,
            "of each work-item that keeps the device busy (default: 8192)"}},
      .cases = hint_cases,
      .prepare = [](const bench::Setup& setup) { return std::make_unique<HintJob>(setup); }};
}

}  // namespace gpx::workloads
