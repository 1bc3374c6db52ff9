#pragma once

#include "backends/opencl/api.hpp"
#include "src/hal/event.hpp"

namespace gpx::opencl {

/// The commands from one event to another of the same queue.
class Event final : public backend::Event {
 public:
  Event(Owned<cl_event> first, Owned<cl_event> last)
      : first_{std::move(first)}, last_{std::move(last)} {}

  [[nodiscard]] cl_event handle() const { return last_.get(); }
  void* raw() override { return handle(); }
  void wait() override;
  bool is_complete() override;
  EventTimes times() override;
  QueueTimes queue_times() override;

 private:
  Owned<cl_event> first_;
  Owned<cl_event> last_;
};

}  // namespace gpx::opencl
