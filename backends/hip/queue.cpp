#include "backends/hip/queue.hpp"

#include <array>

#include "backends/hip/device_info.hpp"
#include "backends/hip/event.hpp"
#include "backends/hip/recording.hpp"

namespace gpx::hip {

Owned<hipStream_t> create_stream(int device, std::optional<Priority> priority) {
  if (!priority) {
    return create(device, "hipStreamCreateWithFlags", hipStreamCreateWithFlags,
                  unsigned{hipStreamNonBlocking});
  }
  const auto [high, low] = priority_range(device);
  const std::array levels{high, (high + low) / 2, low};
  return create(device, "hipStreamCreateWithPriority", hipStreamCreateWithPriority,
                unsigned{hipStreamNonBlocking}, levels.at(static_cast<std::size_t>(*priority)));
}

class Queue::Batch final : public backend::Batch {
 public:
  explicit Batch(Queue& queue) : queue_{&queue} {
    if (queue.clock_ != nullptr) {
      start_.anchor = queue.clock_->recent_anchor();
      start_.queue_times.queued = start_.anchor->time_now();
      start_.event = record();
      start_.queue_times.submitted = start_.anchor->time_now();
    }
  }

  backend::Commands& commands() override { return queue_->commands_; }

  std::unique_ptr<backend::Event> close() override {
    return std::make_unique<Event>(queue_->device_, queue_->stream_, std::move(start_), record());
  }

 private:
  [[nodiscard]] Owned<hipEvent_t> record() const {
    return record_event(queue_->device_, queue_->stream_.get(),
                        queue_->clock_ != nullptr ? hipEventDefault : hipEventDisableTiming);
  }

  Queue* queue_;
  TimedStart start_;
};

Queue::Queue(int device, Owned<hipStream_t> stream, DeviceClock* clock,
             std::optional<Priority> priority)
    : device_{device},
      clock_{clock},
      priority_{priority},
      stream_{std::move(stream)},
      commands_{device, stream_.get()} {}

std::unique_ptr<backend::Batch> Queue::open_batch(std::span<backend::Event* const> wait_list,
                                                  backend::Commands* /*outer*/) {
  use_device(device_);
  for (auto* const event : wait_list) {
    check(hipStreamWaitEvent(stream_.get(), static_cast<Event*>(event)->handle(), 0),
          "hipStreamWaitEvent");
  }
  return std::make_unique<Batch>(*this);
}

std::unique_ptr<backend::Recording> Queue::record(
    const std::function<void(backend::Commands&)>& play) {
  // Capture on a new stream, so that other threads' commands stay out of the graph.
  return Recording::capture(device_, create_stream(device_, priority_).get(), play);
}

void Queue::flush() {
  // HIP has no flush; a query submits whatever the runtime still holds back.
  use_device(device_);
  if (const auto status = hipStreamQuery(stream_.get()); status != hipErrorNotReady) {
    check(status, "hipStreamQuery");
  }
}

void Queue::finish() {
  // The wait must happen even if hipSetDevice fails. If that failure matters, the wait reports it.
  std::ignore = hipSetDevice(device_);
  synchronize(stream_.get());
}

}  // namespace gpx::hip
