#include "backends/opencl/queue.hpp"

#include "backends/opencl/event.hpp"

namespace gpx::opencl {
namespace {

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

Queue::Queue(const Context& context, const QueueOptions& options)
    : context_{&context},
      queue_{
          create("clCreateCommandQueue", clCreateCommandQueue, context.handle.get(), context.device,
                 options.profiling ? cl_command_queue_properties{CL_QUEUE_PROFILING_ENABLE} : 0)},
      commands_{context, queue_.get()} {}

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

void Queue::flush() {
  check(clFlush(queue_.get()), "clFlush");
}

void Queue::finish() {
  check(clFinish(queue_.get()), "clFinish");
}

}  // namespace gpx::opencl
