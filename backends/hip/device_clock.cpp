#include "backends/hip/device_clock.hpp"

#include "backends/hip/event.hpp"

namespace gpx::hip {

std::shared_ptr<const Anchor> DeviceClock::recent_anchor() {
  const std::scoped_lock lock{mutex_};
  if (!anchor_ || std::chrono::steady_clock::now() - anchor_->seen_at > std::chrono::seconds{2}) {
    auto event = record_event(device_, stream_, hipEventDefault);
    check(hipEventSynchronize(event.get()), "hipEventSynchronize");
    const auto seen_at = std::chrono::steady_clock::now();
    const auto time = anchor_ ? anchor_->time + time_between(anchor_->event.get(), event.get())
                              : std::chrono::nanoseconds{};
    anchor_ = std::make_shared<const Anchor>(Anchor{std::move(event), time, seen_at});
  }
  return anchor_;
}

}  // namespace gpx::hip
