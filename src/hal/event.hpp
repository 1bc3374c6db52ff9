#pragma once

#include <gpx/event.hpp>

#include "src/hal/interface.hpp"

namespace gpx::backend {

/// Its work has been flushed, so polling it makes progress.
class Event : public Interface {
 public:
  virtual void wait() = 0;
  [[nodiscard]] virtual bool is_complete() = 0;
  /// Called after `wait`, and only for an event of a profiling queue.
  [[nodiscard]] virtual EventTimes times() = 0;
};

}  // namespace gpx::backend
