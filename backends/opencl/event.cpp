#include "backends/opencl/event.hpp"

#include <tuple>

namespace gpx::opencl {
namespace {

std::chrono::nanoseconds time_of(cl_event event, cl_profiling_info moment) {
  return std::chrono::nanoseconds{
      query<cl_ulong>("clGetEventProfilingInfo", clGetEventProfilingInfo, event, moment)};
}

}  // namespace

void Event::wait() {
  auto* const event = handle();
  const auto status = clWaitForEvents(1, &event);
  if (status == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST) {
    std::ignore = is_complete();  // Throws the command's own error, which says more.
  }
  check(status, "clWaitForEvents");
}

bool Event::is_complete() {
  const auto status = query<cl_int>("clGetEventInfo", clGetEventInfo, handle(),
                                    cl_event_info{CL_EVENT_COMMAND_EXECUTION_STATUS});
  if (status < 0) {
    fail(status, "a queued command");
  }
  return status == CL_COMPLETE;
}

EventTimes Event::times() {
  return {time_of(first_.get(), CL_PROFILING_COMMAND_START),
          time_of(last_.get(), CL_PROFILING_COMMAND_END)};
}

QueueTimes Event::queue_times() {
  return {time_of(first_.get(), CL_PROFILING_COMMAND_QUEUED),
          time_of(first_.get(), CL_PROFILING_COMMAND_SUBMIT)};
}

}  // namespace gpx::opencl
