#include "src/icd/api/entry.hpp"
#include "src/icd/schedule/queue.hpp"

namespace gpx::icd {
namespace {

cl_event create_user_event(cl_context context) {
  return hand_out(make<Event>(find<Context>(context), nullptr, cl_command_type{CL_COMMAND_USER}));
}

void end_user_event(cl_event handle, cl_int status) {
  const auto event = find<Event>(handle);
  require(event->queue() == nullptr, CL_INVALID_EVENT, "the event is not a user event");
  require(status <= CL_COMPLETE, CL_INVALID_VALUE, "the status is neither complete nor an error");
  require(event->mark_ended(status), CL_INVALID_OPERATION, "the status has been set already");
  Event::spread({event});
}

void wait_for_events(cl_uint count, const cl_event* handles) {
  Events events;
  for (auto* const handle : required_list(count, handles)) {
    events.push_back(find<Event>(handle));
    events.front()->context().require_same(events.back()->context());
  }
  cl_int worst = CL_COMPLETE;
  for (const auto& event : events) {
    worst = std::min(worst, event->wait());
  }
  require(worst == CL_COMPLETE, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST,
          "an event has failed");
}

void add_event_callback(cl_event handle, cl_int trigger, void (*callback)(cl_event, cl_int, void*),
                        void* user_data) {
  const auto event = find<Event>(handle);
  require(callback != nullptr && trigger >= CL_COMPLETE && trigger <= CL_SUBMITTED,
          CL_INVALID_VALUE, "the callback is null, or its status is not one that has callbacks");
  event->add_callback(trigger, [=](cl_int status) { callback(handle, status, user_data); });
}

Answer query_event(cl_event handle, cl_event_info name) {
  const auto event = find<Event>(handle);
  switch (name) {
    case CL_EVENT_COMMAND_QUEUE:
      return event->queue() != nullptr ? event->queue()->handle() : nullptr;
    case CL_EVENT_CONTEXT:
      return event->context().handle();
    case CL_EVENT_COMMAND_TYPE:
      return event->type();
    case CL_EVENT_COMMAND_EXECUTION_STATUS:
      return event->status();
    case CL_EVENT_REFERENCE_COUNT:
      return event->references();
    default:
      refuse_query(name);
  }
}

/// The library's clock may start after a held command was queued, so the program's starts earlier.
constexpr std::chrono::hours clock_lead{24 * 365};

std::chrono::nanoseconds time_of(const Event& command, cl_profiling_info name) {
  const auto event = command.issued();
  switch (name) {
    case CL_PROFILING_COMMAND_QUEUED:
      return event.queue_times().queued - command.held_for();
    case CL_PROFILING_COMMAND_SUBMIT:
      return event.queue_times().submitted;
    case CL_PROFILING_COMMAND_START:
      return event.times().start;
    case CL_PROFILING_COMMAND_END:
    case CL_PROFILING_COMMAND_COMPLETE:
      return event.times().end;
    default:
      refuse_query(name);
  }
}

Answer query_event_time(cl_event handle, cl_profiling_info name) {
  const auto event = find<Event>(handle);
  require(
      event->queue() != nullptr && event->queue()->is_profiling() && event->status() == CL_COMPLETE,
      CL_PROFILING_INFO_NOT_AVAILABLE, "the event is not complete, or not profiled");
  return static_cast<cl_ulong>((time_of(*event, name) + clock_lead).count());
}

}  // namespace

void serve_events(cl_icd_dispatch& table) {
  GPX_SERVE(clCreateUserEvent, create_user_event);
  GPX_SERVE(clSetUserEventStatus, end_user_event);
  GPX_SERVE(clWaitForEvents, wait_for_events);
  GPX_SERVE(clSetEventCallback, add_event_callback);
  GPX_SERVE(clRetainEvent, retain<Event>);
  GPX_SERVE(clReleaseEvent, release<Event>);
  GPX_SERVE(clGetEventInfo, query_event);
  GPX_SERVE(clGetEventProfilingInfo, query_event_time);
}

}  // namespace gpx::icd
