#include "backends/hip/queue.hpp"

#include "backends/hip/event.hpp"

namespace gpx::hip {

Owned<hipStream_t> create_stream(int device) {
  return create(device, "hipStreamCreateWithFlags", hipStreamCreateWithFlags,
                unsigned{hipStreamNonBlocking});
}

class Queue::Batch final : public backend::Batch {
 public:
  explicit Batch(Queue& queue) : queue_{&queue} {
    if (queue.clock_ != nullptr) {
      start_.anchor = queue.clock_->recent_anchor();
      start_.event = record();
    }
  }

  backend::Commands& commands() override { return queue_->commands_; }

  std::unique_ptr<backend::Event> close() override {
    return std::make_unique<Event>(queue_->device_, std::move(start_), record());
  }

 private:
  [[nodiscard]] Owned<hipEvent_t> record() const {
    return record_event(queue_->device_, queue_->stream_.get(),
                        queue_->clock_ != nullptr ? hipEventDefault : hipEventDisableTiming);
  }

  Queue* queue_;
  TimedStart start_;
};

Queue::Queue(int device, DeviceClock* clock)
    : device_{device},
      clock_{clock},
      stream_{create_stream(device)},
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

void Queue::flush() {
  // HIP has no flush; a query submits whatever the runtime still holds back.
  use_device(device_);
  if (const auto status = hipStreamQuery(stream_.get()); status != hipErrorNotReady) {
    check(status, "hipStreamQuery");
  }
}

void Queue::finish() {
  use_device(device_);
  check(hipStreamSynchronize(stream_.get()), "hipStreamSynchronize");
}

}  // namespace gpx::hip
