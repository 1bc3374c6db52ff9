#pragma once

#include <chrono>

#include <gpx/export.hpp>
#include <gpx/handle.hpp>

namespace gpx {
namespace detail {
class EventState;
}

/// When work ran, on a clock that all queues of one Device share. Its zero means nothing.
struct EventTimes {
  std::chrono::nanoseconds start{};
  std::chrono::nanoseconds end{};
};

/// The end of some queued work (`cl_event`). If the work failed, each call throws.
class GPX_API Event : public detail::Handle<detail::EventState> {
 public:
  /// `clWaitForEvents`.
  void wait() const;
  /// Returns whether the work ended in time.
  [[nodiscard]] bool wait_for(std::chrono::nanoseconds timeout) const;
  /// `CL_EVENT_COMMAND_EXECUTION_STATUS`. Never blocks.
  [[nodiscard]] bool is_complete() const;

  /// `clGetEventProfilingInfo`. Waits for the work; needs a queue with `profiling` on.
  [[nodiscard]] EventTimes times() const;
  /// The time from start to end.
  [[nodiscard]] std::chrono::nanoseconds duration() const;
};

}  // namespace gpx
