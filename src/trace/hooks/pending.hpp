#pragma once

#include "src/trace/hooks/log.hpp"
#include "src/trace/hooks/runtime.hpp"

/// The commands whose device times are not known yet. Nothing here waits for the device.
namespace gpx::trace {

/// Takes over a reference to `event`. `record` has the kind, the subject and the time of the call.
void add_pending(cl_command_queue queue, cl_event event, const Record& record);

/// Writes the times of the commands that have ended, and lets go of their events.
void collect_ended();

/// Adds to the time that the hooks took of their own.
void add_watching_time(std::int64_t nanoseconds);

/// Runs bookkeeping, and counts its time as the cost of watching.
template <class Work>
void watching(const Work& work) noexcept {
  const auto start = now();
  quietly("some times are missing", work);
  add_watching_time(now() - start);
}

}  // namespace gpx::trace
