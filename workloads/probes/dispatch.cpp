#include <algorithm>

#include "workloads/common/cases.hpp"
#include "workloads/probes/ticker.hpp"
#include "workloads/workloads.hpp"

namespace gpx::workloads {
namespace {

enum class Mode { queued, round_trip, events, many_arguments, replay };
const std::vector<std::string> mode_names{"queued", "round-trip", "events", "many-arguments",
                                          "replay"};
constexpr std::uint64_t recorded_launches = 1000;

class DispatchJob final : public bench::Job {
 public:
  explicit DispatchJob(const bench::Setup& setup)
      : mode_{static_cast<Mode>(std::ranges::find(mode_names, setup.parameters.text("mode")) -
                                mode_names.begin())},
        ticker_{setup} {
    if (mode_ == Mode::replay) {
      const auto queue = setup.device.create_queue();
      recording_ = queue.record([&] {
        for (std::uint64_t launch = 0; launch < recorded_launches; ++launch) {
          ticker_.tick(queue);
        }
      });
    }
  }

  [[nodiscard]] bench::JobInfo info() const override {
    bench::JobInfo info{.work = microsecond, .details = ticker_.describe()};
    if (recording_) {
      info.work *= recorded_launches;
      info.details.set("native_recording", recording_.is_native());
    }
    return info;
  }

  void poison(const Queue& queue) override { ticker_.reset(queue); }

  void run(const Queue& queue) override {
    switch (mode_) {
      case Mode::queued:
        ticker_.tick(queue);
        return;
      case Mode::round_trip:
        ticker_.tick(queue);
        queue.finish();
        return;
      case Mode::events:
        queue.submit([&] { ticker_.tick(queue); });
        return;
      case Mode::many_arguments:
        ticker_.tick_with_many(queue);
        return;
      case Mode::replay:
        queue.replay(recording_);
        ticker_.expect_more(recorded_launches);
        return;
    }
  }

  bench::Check check(const Queue& queue) override { return ticker_.check(queue); }

 private:
  Mode mode_;
  Ticker ticker_;
  Recording recording_;
};

}  // namespace

bench::Workload dispatch_workload() {
  return {
      .name = "dispatch",
      .summary = "The time of a launch of one work-item",
      .unit = "us",
      .better = bench::Better::lower,
      .options = {choice_list("mode", "how to launch", mode_names)},
      .cases = case_for_each("mode"),
      .prepare = [](const bench::Setup& setup) { return std::make_unique<DispatchJob>(setup); }};
}

}  // namespace gpx::workloads
