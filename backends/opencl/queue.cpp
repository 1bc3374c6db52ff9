#include "backends/opencl/queue.hpp"

#include "backends/opencl/buffer.hpp"
#include "backends/opencl/event.hpp"
#include "backends/opencl/quirks.hpp"

namespace gpx::opencl {
namespace {

std::vector<cl_queue_properties> properties_for(const QueueOptions& options) {
  std::vector<cl_queue_properties> properties;
  const auto add = [&](cl_queue_properties key, cl_queue_properties value) {
    properties.push_back(key);
    properties.push_back(value);
  };
  if (options.profiling) {
    add(CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE);
  }
  // In both extensions, high, medium and low are the three lowest bits.
  if (options.priority) {
    add(CL_QUEUE_PRIORITY_KHR, 1U << static_cast<int>(*options.priority));
  }
  if (options.throttle) {
    add(CL_QUEUE_THROTTLE_KHR, 1U << static_cast<int>(*options.throttle));
  }
  properties.push_back(0);
  return properties;
}

class Batch final : public backend::Batch {
 public:
  Batch(const Context& context, cl_command_queue queue, EventSpan* outer)
      : queue_{queue}, span_{nullptr, nullptr, outer}, commands_{context, queue, &span_} {}

  backend::Commands& commands() override { return commands_; }

  std::unique_ptr<backend::Event> close() override {
    if (!span_.last) {
      commands_.marker();
    }
    check(clFlush(queue_), "clFlush");
    return std::make_unique<Event>(std::move(span_.first), std::move(span_.last));
  }

 private:
  cl_command_queue queue_;
  EventSpan span_;
  Commands commands_;
};

}  // namespace

Owned<cl_command_queue> create_queue(const Context& context, QueueOptions& options) {
  if (options.priority || options.throttle) {
    cl_int status = CL_SUCCESS;
    Owned<cl_command_queue> queue{clCreateCommandQueueWithProperties(
        context.handle(), context.device(), properties_for(options).data(), &status)};
    // PoCL 7.1 takes hints, and profiling, but not both.
    if (status != CL_INVALID_QUEUE_PROPERTIES) {
      check(status, "clCreateCommandQueueWithProperties");
      return queue;
    }
    if (options.strict_hints) {
      throw Unsupported{
          "the runtime refuses these hints on such a queue; without `strict_hints`, they are left "
          "out",
          vendor_error(status, "clCreateCommandQueueWithProperties")};
    }
    options.priority.reset();
    options.throttle.reset();
  }
  return create("clCreateCommandQueue", clCreateCommandQueue, context.handle(), context.device(),
                options.profiling ? cl_command_queue_properties{CL_QUEUE_PROFILING_ENABLE} : 0);
}

Queue::Queue(const Context& context, Owned<cl_command_queue> queue)
    : context_{&context}, queue_{std::move(queue)}, commands_{context, queue_.get()} {}

std::unique_ptr<backend::Batch> Queue::open_batch(std::span<backend::Event* const> wait_list,
                                                  backend::Commands* outer) {
  if (!wait_list.empty()) {
    std::vector<cl_event> events;
    for (auto* const event : wait_list) {
      events.push_back(static_cast<Event*>(event)->handle());
    }
    check(clEnqueueBarrierWithWaitList(queue_.get(), static_cast<cl_uint>(events.size()),
                                       events.data(), nullptr),
          "clEnqueueBarrierWithWaitList");
  }
  return std::make_unique<Batch>(
      *context_, queue_.get(), outer != nullptr ? static_cast<Commands*>(outer)->span() : nullptr);
}

// NVIDIA's driver hands a transfer that does not block to another thread, which is slower.
void Queue::write_and_wait(backend::BufferAddress to, std::span<const std::byte> from) {
  check(clEnqueueWriteBuffer(queue_.get(), handle_of(to), CL_TRUE, to.offset, from.size(),
                             from.data(), 0, nullptr, nullptr),
        "clEnqueueWriteBuffer");
  if (!completes_blocking_writes(context_->info())) {
    finish();
  }
}

void Queue::read_and_wait(backend::BufferAddress from, std::span<std::byte> to) {
  check(clEnqueueReadBuffer(queue_.get(), handle_of(from), CL_TRUE, from.offset, to.size(),
                            to.data(), 0, nullptr, nullptr),
        "clEnqueueReadBuffer");
}

std::byte* Queue::map(backend::BufferAddress address, std::size_t bytes, MapAccess access) {
  constexpr std::array<cl_map_flags, 3> flags{CL_MAP_READ | CL_MAP_WRITE, CL_MAP_READ,
                                              CL_MAP_WRITE_INVALIDATE_REGION};
  cl_int status = CL_SUCCESS;
  void* mapped = clEnqueueMapBuffer(queue_.get(), handle_of(address), CL_TRUE,
                                    flags.at(static_cast<std::size_t>(access)), address.offset,
                                    bytes, 0, nullptr, nullptr, &status);
  check(status, "clEnqueueMapBuffer");
  return static_cast<std::byte*>(mapped);
}

void Queue::flush() {
  check(clFlush(queue_.get()), "clFlush");
}

void Queue::finish() {
  if (const auto status = clFinish(queue_.get()); status != CL_SUCCESS) {
    // Wait once more, since the caller is about to drop memory that the work may still be using.
    clFinish(queue_.get());
    fail(status, "clFinish");
  }
}

}  // namespace gpx::opencl
