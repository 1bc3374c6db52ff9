#pragma once

#include <chrono>
#include <exception>
#include <functional>
#include <vector>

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

/// When work was queued, and when it went to the device, on the clock of EventTimes. Always
/// `0 <= queued <= submitted <= start`.
struct QueueTimes {
  std::chrono::nanoseconds queued{};
  std::chrono::nanoseconds submitted{};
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
  /// `clSetEventCallback`. Calls `callback` once, after the work has ended, with null or the work's
  /// error. All callbacks run on one thread of gpx's, so one may call any gpx function, but must
  /// not wait for another callback. What it throws is dropped. None starts once gpx has seen the
  /// process exit.
  void on_complete(std::function<void(std::exception_ptr)> callback) const;

  /// `clGetEventProfilingInfo`. Waits for the work; needs a queue with `profiling` on.
  [[nodiscard]] EventTimes times() const;
  /// `CL_PROFILING_COMMAND_QUEUED` and `CL_PROFILING_COMMAND_SUBMIT`, on the same terms.
  [[nodiscard]] QueueTimes queue_times() const;
  /// The time from start to end.
  [[nodiscard]] std::chrono::nanoseconds duration() const;
};

using WaitList = std::vector<Event>;

/// `clWaitForEvents`, for events of any devices. If some of the work failed, it waits for the rest
/// and then throws the first error.
GPX_API void wait_for_all(const WaitList& events);

}  // namespace gpx
