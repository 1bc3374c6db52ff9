#include "backends/hip/event.hpp"

namespace gpx::hip {

Owned<hipEvent_t> record_event(int device, hipStream_t stream, unsigned flags) {
  auto event = create(device, "hipEventCreateWithFlags", hipEventCreateWithFlags, flags);
  check(hipEventRecord(event.get(), stream), "hipEventRecord");
  return event;
}

std::chrono::nanoseconds time_between(hipEvent_t start, hipEvent_t end) {
  float milliseconds = 0;
  check(hipEventElapsedTime(&milliseconds, start, end), "hipEventElapsedTime");
  return std::chrono::round<std::chrono::nanoseconds>(
      std::chrono::duration<double, std::milli>{milliseconds});
}

void Event::wait() {
  if (!has_ended_) {
    use_device(device_);
    check(hipEventSynchronize(handle()), "hipEventSynchronize");
    note_end();
  }
}

bool Event::is_complete() {
  if (has_ended_) {
    return true;
  }
  use_device(device_);
  const auto status = hipEventQuery(handle());
  if (status == hipErrorNotReady) {
    return false;
  }
  check(status, "hipEventQuery");
  note_end();
  return true;
}

EventTimes Event::times() {
  const std::scoped_lock lock{mutex_};
  if (!times_) {
    use_device(device_);
    const auto& [anchor, event, queued] = start_;
    const auto start = anchor->time + time_between(anchor->event.get(), event.get());
    times_ = {start, start + time_between(event.get(), handle())};
  }
  return *times_;
}

}  // namespace gpx::hip
