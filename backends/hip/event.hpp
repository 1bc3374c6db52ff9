#pragma once

#include <atomic>
#include <mutex>
#include <optional>

#include "backends/hip/api.hpp"
#include "backends/hip/device_clock.hpp"
#include "src/hal/event.hpp"

namespace gpx::hip {

Owned<hipEvent_t> record_event(int device, hipStream_t stream, unsigned flags);
std::chrono::nanoseconds time_between(hipEvent_t start, hipEvent_t end);

/// Where timed work began. Empty on a queue without profiling.
struct TimedStart {
  std::shared_ptr<const Anchor> anchor;
  Owned<hipEvent_t> event;
  QueueTimes queue_times;
};

class Event final : public backend::Event {
 public:
  /// `stream` is the one that the events were recorded on, or null if that is the user's.
  Event(int device, SharedStream stream, TimedStart start, Owned<hipEvent_t> end)
      : device_{device},
        stream_{std::move(stream)},
        start_{std::move(start)},
        end_{std::move(end)} {}

  [[nodiscard]] hipEvent_t handle() const { return end_.get(); }
  void* raw() override { return handle(); }
  void wait() override;
  bool is_complete() override;
  EventTimes times() override;
  QueueTimes queue_times() override { return start_.queue_times; }

 private:
  /// Remembers the end, unless the event is adopted, since its owner may record it again.
  void note_end() { has_ended_ = stream_ != nullptr; }

  int device_;
  /// Outlives the events: from ROCm 5.7, any use of an event reads its stream.
  SharedStream stream_;
  TimedStart start_;
  Owned<hipEvent_t> end_;
  // OpenCL's programs ask for the status and each time apart, and each answer costs calls of HIP.
  std::atomic<bool> has_ended_ = false;
  std::mutex mutex_;
  std::optional<EventTimes> times_;
};

}  // namespace gpx::hip
