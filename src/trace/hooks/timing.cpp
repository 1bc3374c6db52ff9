#include <utility>

#include "src/trace/hooks/hook.hpp"
#include "src/trace/hooks/log.hpp"
#include "src/trace/hooks/pending.hpp"

namespace gpx::trace {
namespace {

/// Calls `next` with a place for the event, and keeps that event. `describe` gives its record.
template <class Describe, class Next, class... Parameters>
auto enqueue_with_event(const Describe& describe, Next next, Parameters... parameters) noexcept {
  cl_event event = nullptr;
  auto* const programs_place = std::exchange(parameter_of<cl_event*>(parameters...), &event);
  const auto start = now();
  const auto result = next(parameters...);
  if (event == nullptr) {
    return result;
  }
  if (programs_place != nullptr) {
    *programs_place = event;
  }
  watching([&] {
    if (programs_place != nullptr) {
      runtime().clRetainEvent(event);
    }
    auto record = describe();
    record.start = start;
    add_pending(parameter_of<cl_command_queue>(parameters...), event, record);
  });
  return result;
}

Record note_launch(cl_kernel kernel, cl_uint dimensions, const std::size_t* global) {
  std::size_t items = 1;
  for (cl_uint axis = 0; global != nullptr && axis < dimensions; ++axis) {
    items *= global[axis];
  }
  const auto subject = subject_for(name_of(kernel));
  write_record(
      {.kind = Kind::launch, .subject = subject, .value = static_cast<std::int64_t>(items)});
  return {.kind = Kind::kernel, .subject = subject};
}

void time_launches(cl_icd_dispatch& table) {
  GPX_HOOK(clEnqueueNDRangeKernel,
           [](const char*, auto next, cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
              const std::size_t* offset, const std::size_t* global, auto... rest) {
             return enqueue_with_event([&] { return note_launch(kernel, dimensions, global); },
                                       next, queue, kernel, dimensions, offset, global, rest...);
           });
  GPX_HOOK(clEnqueueTask,
           [](const char*, auto next, cl_command_queue queue, cl_kernel kernel, auto... rest) {
             return enqueue_with_event([&] { return note_launch(kernel, 0, nullptr); }, next, queue,
                                       kernel, rest...);
           });
}

void time_transfers(cl_icd_dispatch& table) {
  const auto transfer = [](const char* name, auto next, auto... parameters) {
    const auto describe = [&] {
      const auto command = std::string_view{name}.substr(std::string_view{"clEnqueue"}.size());
      return Record{.kind = Kind::transfer, .subject = subject_for(command)};
    };
    return enqueue_with_event(describe, next, parameters...);
  };
  // Earlier commands have ended when one of these has blocked, and the program may now end too.
  const auto blocking_transfer = [](const char* name, auto next, cl_command_queue queue,
                                    auto memory, cl_bool blocks, auto... rest) {
    const auto result = decltype(transfer){}(name, next, queue, memory, blocks, rest...);
    if (blocks != CL_FALSE) {
      watching(collect_ended);
    }
    return result;
  };
  GPX_HOOK(clEnqueueReadBuffer, blocking_transfer);
  GPX_HOOK(clEnqueueWriteBuffer, blocking_transfer);
  GPX_HOOK(clEnqueueReadBufferRect, blocking_transfer);
  GPX_HOOK(clEnqueueWriteBufferRect, blocking_transfer);
  GPX_HOOK(clEnqueueReadImage, blocking_transfer);
  GPX_HOOK(clEnqueueWriteImage, blocking_transfer);
  GPX_HOOK(clEnqueueMapBuffer, blocking_transfer);
  GPX_HOOK(clEnqueueMapImage, blocking_transfer);
  GPX_HOOK(clEnqueueUnmapMemObject, transfer);
  GPX_HOOK(clEnqueueCopyBuffer, transfer);
  GPX_HOOK(clEnqueueCopyBufferRect, transfer);
  GPX_HOOK(clEnqueueCopyImage, transfer);
  GPX_HOOK(clEnqueueCopyImageToBuffer, transfer);
  GPX_HOOK(clEnqueueCopyBufferToImage, transfer);
  GPX_HOOK(clEnqueueFillBuffer, transfer);
  GPX_HOOK(clEnqueueFillImage, transfer);
  GPX_HOOK(clEnqueueMigrateMemObjects, transfer);
}

void time_builds(cl_icd_dispatch& table) {
  const auto build = [](const char*, auto next, auto... parameters) {
    const auto start = now();
    const auto result = next(parameters...);
    write_record({.kind = Kind::build, .start = start, .value = now() - start});
    return result;
  };
  GPX_HOOK(clBuildProgram, build);
  GPX_HOOK(clCompileProgram, build);
  GPX_HOOK(clLinkProgram, build);
  GPX_HOOK(clCreateProgramWithBinary, build);
}

}  // namespace

void time_commands(cl_icd_dispatch& table) {
  time_launches(table);
  time_transfers(table);
  time_builds(table);

  const auto collect_after = [](const char*, auto next, auto... parameters) {
    const auto status = next(parameters...);
    watching(collect_ended);
    return status;
  };
  GPX_HOOK(clFinish, collect_after);
  GPX_HOOK(clWaitForEvents, collect_after);
  // The events that the hooks hold would keep these alive.
  GPX_HOOK(clReleaseCommandQueue, collect_after);
  GPX_HOOK(clReleaseContext, collect_after);
}

}  // namespace gpx::trace
