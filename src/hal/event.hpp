#pragma once

#include <gpx/event.hpp>

#include "src/hal/interface.hpp"

namespace gpx::backend {

/// The end of a batch. The batch has been flushed, so polling the event cannot wait for ever.
class Event : public Interface {
 public:
  virtual void wait() = 0;
  [[nodiscard]] virtual bool is_complete() = 0;
  /// Called after `wait`, and only for an event of a profiling queue.
  [[nodiscard]] virtual EventTimes times() = 0;
  /// Called like `times`. The core puts the answers in order.
  [[nodiscard]] virtual QueueTimes queue_times() = 0;
};

}  // namespace gpx::backend
