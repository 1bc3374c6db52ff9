#include "backends/hip/queue.hpp"

#include <array>
#include <new>

#include "backends/hip/buffer.hpp"
#include "backends/hip/device_info.hpp"
#include "backends/hip/event.hpp"
#include "backends/hip/recording.hpp"

namespace gpx::hip {

namespace {

/// Enough for any of OpenCL's types.
constexpr std::align_val_t mapping_alignment{128};

struct FreeMapping {
  void operator()(std::byte* memory) const { operator delete(memory, mapping_alignment); }
};

std::byte* borrowed_at(backend::BufferAddress address) {
  auto* const start = static_cast<Buffer*>(address.buffer)->borrowed();
  return start != nullptr ? start + address.offset : nullptr;
}

}  // namespace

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
      start_.event = record();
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

// HIP cannot map device memory, so a mapping is a copy.
std::byte* Queue::map(backend::BufferAddress address, std::size_t bytes, MapAccess access) {
  std::unique_ptr<std::byte, FreeMapping> copy;
  auto* mapped = borrowed_at(address);
  if (mapped == nullptr) {
    copy.reset(static_cast<std::byte*>(operator new(bytes, mapping_alignment, std::nothrow)));
    mapped = copy.get();
  }
  if (mapped == nullptr) {
    throw OutOfMemory{"the host has no room to map " + std::to_string(bytes) + " bytes"};
  }
  if (access != MapAccess::overwrite) {
    commands_.read(address, {mapped, bytes});
  }
  finish();
  std::ignore = copy.release();
  return mapped;
}

void Queue::unmap(backend::BufferAddress address, std::span<std::byte> mapped, MapAccess access) {
  const std::unique_ptr<std::byte, FreeMapping> copy{borrowed_at(address) == nullptr ? mapped.data()
                                                                                     : nullptr};
  if (access != MapAccess::read) {
    commands_.write(address, mapped);
  }
  finish();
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
