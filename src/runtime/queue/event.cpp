#include <algorithm>
#include <atomic>
#include <tuple>

#include "src/runtime/queue/callbacks.hpp"
#include "src/runtime/queue/event_state.hpp"

namespace gpx {

std::uint64_t detail::new_queue_serial() {
  static std::atomic<std::uint64_t> last{0};
  return ++last;
}

void Event::wait() const {
  state_of(*this).object().wait();
}

bool Event::wait_for(std::chrono::nanoseconds timeout) const {
  const auto now = std::chrono::steady_clock::now();
  const auto longest = std::chrono::steady_clock::time_point::max() - now;
  return detail::wait_until(state_of(*this).object(), now + std::min(timeout, longest));
}

bool Event::is_complete() const {
  return state_of(*this).object().is_complete();
}

void Event::on_complete(std::function<void(std::exception_ptr)> callback) const {
  const auto& event = detail::Access::shared_state(*this);
  if (!callback) {
    throw InvalidArgument{"the callback is empty"};
  }
  detail::call_on_completion(event, std::move(callback));
}

EventTimes Event::times() const {
  const auto& event = state_of(*this);
  if (!event.has_times()) {
    throw InvalidArgument{"the event has no times: create its queue with {.profiling = true}"};
  }
  event.object().wait();
  return event.object().times();
}

QueueTimes Event::queue_times() const {
  // These come from the host's clock and the start from the device's, so they can disagree.
  const auto put_before = [](std::chrono::nanoseconds time, std::chrono::nanoseconds later) {
    return std::max(std::min(time, later), std::chrono::nanoseconds{});
  };
  const auto start = times().start;
  const auto reported = state_of(*this).object().queue_times();
  const auto submitted = put_before(reported.submitted, start);
  return {put_before(reported.queued, submitted), submitted};
}

std::chrono::nanoseconds Event::duration() const {
  const auto [start, end] = times();
  return end - start;
}

void wait_for_all(const WaitList& events) {
  for (const auto& event : events) {
    std::ignore = state_of(event).object();  // Refuses an empty handle before any wait.
  }
  std::exception_ptr first_error;
  for (const auto& event : events) {
    try {
      event.wait();
    } catch (const Error&) {
      first_error = first_error ? first_error : std::current_exception();
    }
  }
  if (first_error) {
    std::rethrow_exception(first_error);
  }
}

}  // namespace gpx
