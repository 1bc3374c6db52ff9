#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "tests/doubles/hip/runtime.hpp"

namespace gpx::doubles {
namespace {

using Clock = std::chrono::steady_clock;

/// One recording of an event.
struct Mark {
  std::shared_ptr<Stream> stream;
  std::optional<Clock::time_point> time;
  bool was_polled = false;

  void reach() const {
    while (!time) {
      if (!stream->run_one()) {
        die("an event waits for itself");
      }
    }
  }
};

struct Event {
  int device;
  bool is_timed;
  std::shared_ptr<Mark> mark;
};

using Graph = std::vector<Step>;

auto& streams() {
  static auto& live = *new std::map<const void*, std::shared_ptr<Stream>>;
  return live;
}

Event& event_of(hipEvent_t event) {
  require(event != nullptr, hipErrorInvalidHandle);
  auto& state = *reinterpret_cast<Event*>(event);
  if (state.mark && !streams().contains(state.mark->stream.get())) {
    die("an event is used after its stream was destroyed");
  }
  return state;
}

hipStream_t create_stream(int priority) {
  auto stream = std::make_shared<Stream>(Stream{current_device(), std::clamp(priority, -1, 1)});
  streams()[stream.get()] = stream;
  return reinterpret_cast<hipStream_t>(stream.get());
}

}  // namespace

bool Stream::run_one() {
  if (pending.empty()) {
    return false;
  }
  const auto step = std::move(pending.front());
  pending.pop_front();
  step();
  return true;
}

void Stream::run_all() {
  while (run_one()) {
  }
}

std::shared_ptr<Stream> stream_of(hipStream_t stream) {
  require(streams().contains(stream) && streams()[stream]->device == current_device(),
          hipErrorInvalidHandle);
  return streams()[stream];
}

void enqueue(hipStream_t stream, Step step) {
  if (const auto target = stream_of(stream); target->capture) {
    target->capture->push_back(std::move(step));
  } else {
    target->pending.push_back(std::move(step));
  }
}

}  // namespace gpx::doubles

using namespace gpx::doubles;

GPX_API hipError_t hipStreamCreateWithFlags(hipStream_t* stream, unsigned /*flags*/) {
  return answer(__func__, [&] { *stream = create_stream(0); });
}

GPX_API hipError_t hipStreamCreateWithPriority(hipStream_t* stream, unsigned /*flags*/,
                                               int priority) {
  return answer(__func__, [&] { *stream = create_stream(priority); });
}

GPX_API hipError_t hipDeviceGetStreamPriorityRange(int* least, int* greatest) {
  return answer(__func__, [&] {
    *least = 1;
    *greatest = -1;
  });
}

GPX_API hipError_t hipStreamGetPriority(hipStream_t stream, int* priority) {
  return answer(__func__, [&] { *priority = stream_of(stream)->priority; });
}

GPX_API hipError_t hipStreamDestroy(hipStream_t stream) {
  return answer(__func__, [&] {
    stream_of(stream)->run_all();
    streams().erase(stream);
  });
}

GPX_API hipError_t hipStreamSynchronize(hipStream_t stream) {
  return answer(__func__, [&] { stream_of(stream)->run_all(); });
}

GPX_API hipError_t hipStreamQuery(hipStream_t stream) {
  return answer(__func__, [&] {
    stream_of(stream)->run_one();
    require(stream_of(stream)->pending.empty(), hipErrorNotReady);
  });
}

GPX_API hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event, unsigned /*flags*/) {
  return answer(__func__, [&] {
    if (const auto mark = event_of(event).mark) {
      enqueue(stream, [mark] { mark->reach(); });
    }
  });
}

GPX_API hipError_t hipEventCreateWithFlags(hipEvent_t* event, unsigned flags) {
  return answer(__func__, [&] {
    *event = reinterpret_cast<hipEvent_t>(
        new Event{current_device(), (flags & hipEventDisableTiming) == 0, nullptr});
  });
}

GPX_API hipError_t hipEventDestroy(hipEvent_t event) {
  return answer(__func__, [&] { delete reinterpret_cast<Event*>(event); });
}

GPX_API hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream) {
  return answer(__func__, [&] {
    require(event_of(event).device == current_device(), hipErrorInvalidHandle);
    const auto mark = std::make_shared<Mark>(Mark{stream_of(stream), std::nullopt});
    enqueue(stream, [mark] { mark->time = Clock::now(); });
    event_of(event).mark = mark;
  });
}

GPX_API hipError_t hipEventSynchronize(hipEvent_t event) {
  return answer(__func__, [&] {
    if (const auto mark = event_of(event).mark) {
      mark->reach();
    }
  });
}

GPX_API hipError_t hipEventQuery(hipEvent_t event) {
  return answer(__func__, [&] {
    if (const auto mark = event_of(event).mark; mark && !mark->time) {
      // The first look finds nothing done, and each later one a little more.
      if (std::exchange(mark->was_polled, true)) {
        mark->stream->run_one();
      }
      require(mark->time.has_value(), hipErrorNotReady);
    }
  });
}

GPX_API hipError_t hipEventElapsedTime(float* milliseconds, hipEvent_t start, hipEvent_t stop) {
  return answer(__func__, [&] {
    const auto time_of = [](const Event& event) {
      require(event.is_timed && event.mark, hipErrorInvalidHandle);
      require(event.mark->time.has_value(), hipErrorNotReady);
      return *event.mark->time;
    };
    *milliseconds =
        std::chrono::duration<float, std::milli>{time_of(event_of(stop)) - time_of(event_of(start))}
            .count();
  });
}

GPX_API hipError_t hipStreamBeginCapture(hipStream_t stream, hipStreamCaptureMode /*mode*/) {
  return answer(__func__, [&] {
    require(!stream_of(stream)->capture, hipErrorIllegalState);
    stream_of(stream)->capture = std::make_unique<Graph>();
  });
}

GPX_API hipError_t hipStreamEndCapture(hipStream_t stream, hipGraph_t* graph) {
  return answer(__func__, [&] {
    require(stream_of(stream)->capture != nullptr, hipErrorIllegalState);
    *graph = reinterpret_cast<hipGraph_t>(stream_of(stream)->capture.release());
  });
}

GPX_API hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t* result, hipGraph_t graph,
                                                unsigned long long /*flags*/) {
  return answer(__func__, [&] {
    *result = reinterpret_cast<hipGraphExec_t>(new Graph{*reinterpret_cast<Graph*>(graph)});
  });
}

GPX_API hipError_t hipGraphLaunch(hipGraphExec_t graph, hipStream_t stream) {
  return answer(__func__, [&] {
    for (const auto& step : *reinterpret_cast<Graph*>(graph)) {
      enqueue(stream, step);
    }
  });
}

GPX_API hipError_t hipGraphDestroy(hipGraph_t graph) {
  return answer(__func__, [&] { delete reinterpret_cast<Graph*>(graph); });
}

GPX_API hipError_t hipGraphExecDestroy(hipGraphExec_t graph) {
  return answer(__func__, [&] { delete reinterpret_cast<Graph*>(graph); });
}
