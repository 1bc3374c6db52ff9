#include <algorithm>
#include <tuple>

#include "src/runtime/lifetime/process_exit.hpp"
#include "src/runtime/queue/event_state.hpp"

namespace gpx {

detail::EventState::~EventState() {
  if (process_is_exiting()) {
    leak_on_purpose(event_.release());
  }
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

EventTimes Event::times() const {
  const auto& event = state_of(*this);
  if (!event.has_times()) {
    throw InvalidArgument{"the event has no times: create its queue with {.profiling = true}"};
  }
  event.object().wait();
  return event.object().times();
}

std::chrono::nanoseconds Event::duration() const {
  const auto [start, end] = times();
  return end - start;
}

}  // namespace gpx
