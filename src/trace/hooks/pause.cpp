#include "src/trace/hooks/pause.hpp"

#include <atomic>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "src/trace/hooks/hook.hpp"
#include "src/trace/hooks/log.hpp"

namespace gpx::trace {
namespace {

using SharedQueue = std::shared_ptr<_cl_command_queue>;

struct HeldQueue {
  SharedQueue queue;
  int programs_references = 0;
};

struct Activity {
  std::recursive_mutex pause_mutex;
  std::atomic<int> open_user_events{0};
  std::mutex queues_mutex;
  /// One that the program has released may still be at work, so it stays until the next pause.
  std::map<cl_command_queue, HeldQueue> queues;
};

/// Commands may wait for a callback to return, so it must wait neither for them nor for a pause.
thread_local bool is_in_callback = false;

std::unique_lock<std::recursive_mutex> lock_out_pauses() {
  return is_in_callback || !is_logging() ? std::unique_lock<std::recursive_mutex>{}
                                         : std::unique_lock{lasting<Activity>().pause_mutex};
}

void count_references(cl_command_queue queue, int change) noexcept {
  quietly("a queue is not waited for", [&] {
    auto& activity = lasting<Activity>();
    const std::scoped_lock lock{activity.queues_mutex};
    auto& held = activity.queues[queue];
    if (!held.queue) {
      runtime().clRetainCommandQueue(queue);
      held.queue = {queue, runtime().clReleaseCommandQueue};
    }
    held.programs_references += change;
  });
}

std::vector<SharedQueue> take_queues_to_finish() {
  auto& activity = lasting<Activity>();
  const std::scoped_lock lock{activity.queues_mutex};
  std::vector<SharedQueue> queues;
  queues.reserve(activity.queues.size());
  for (const auto& [handle, held] : activity.queues) {
    queues.push_back(held.queue);
  }
  std::erase_if(activity.queues,
                [](const auto& entry) { return entry.second.programs_references <= 0; });
  return queues;
}

void track_queues(cl_icd_dispatch& table) {
  const auto create = [](const char*, auto next, auto... parameters) {
    auto* const queue = next(parameters...);
    if (queue != nullptr) {
      count_references(queue, 1);
    }
    return queue;
  };
  GPX_HOOK(clCreateCommandQueue, create);
  GPX_HOOK(clCreateCommandQueueWithProperties, create);
  GPX_HOOK(clRetainCommandQueue, [](const char*, auto next, cl_command_queue queue) {
    count_references(queue, 1);
    return next(queue);
  });
  GPX_HOOK(clReleaseCommandQueue, [](const char*, auto next, cl_command_queue queue) {
    count_references(queue, -1);
    // A release flushes, but a runtime may leave that to the last one, which is now the hooks'.
    runtime().clFlush(queue);
    return next(queue);
  });
}

void track_user_events(cl_icd_dispatch& table) {
  GPX_HOOK(clCreateUserEvent, [](const char*, auto next, auto... parameters) {
    const auto lock = lock_out_pauses();
    auto* const event = next(parameters...);
    lasting<Activity>().open_user_events += event != nullptr ? 1 : 0;
    return event;
  });
  GPX_HOOK(clSetUserEventStatus, [](const char*, auto next, auto... parameters) {
    const auto status = next(parameters...);
    lasting<Activity>().open_user_events -= status == CL_SUCCESS ? 1 : 0;
    return status;
  });
}

struct EventCallback {
  void(CL_CALLBACK* function)(cl_event, cl_int, void*);
  void* data;

  static void CL_CALLBACK call(cl_event event, cl_int status, void* self) {
    const std::unique_ptr<EventCallback> callback{static_cast<EventCallback*>(self)};
    const bool was_in_callback = std::exchange(is_in_callback, true);
    callback->function(event, status, callback->data);
    is_in_callback = was_in_callback;
  }
};

void track_callbacks(cl_icd_dispatch& table) {
  GPX_HOOK(clSetEventCallback,
           [](const char*, auto next, cl_event event, cl_int moment, auto function, void* data) {
             auto* const callback =
                 function != nullptr ? new (std::nothrow) EventCallback{function, data} : nullptr;
             if (callback == nullptr) {
               return next(event, moment, function, data);
             }
             const auto status = next(event, moment, EventCallback::call, callback);
             if (status != CL_SUCCESS) {
               delete callback;
             }
             return status;
           });
}

}  // namespace

Pause::Pause() : lock_{lock_out_pauses()} {
  if (is_in_callback) {
    obstacle_ = "it was made in a callback, where its inputs cannot be waited for";
  } else if (lasting<Activity>().open_user_events != 0) {
    obstacle_ = "a user event was open, so its inputs could not be waited for";
  } else {
    const auto queues = take_queues_to_finish();
    // One queue may wait for an event of another.
    for (const auto& queue : queues) {
      runtime().clFlush(queue.get());
    }
    for (const auto& queue : queues) {
      runtime().clFinish(queue.get());
    }
  }
}

void track_activity(cl_icd_dispatch& table) {
  track_queues(table);
  track_user_events(table);
  track_callbacks(table);
}

}  // namespace gpx::trace
