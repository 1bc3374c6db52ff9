#include "backends/opencl/interop.hpp"

#include <fmt/format.h>

#include "backends/opencl/buffer.hpp"
#include "backends/opencl/event.hpp"
#include "backends/opencl/image.hpp"
#include "backends/opencl/program.hpp"
#include "backends/opencl/program/signature.hpp"
#include "backends/opencl/queue.hpp"

namespace gpx::opencl {
namespace {

template <class T>
T ask(cl_mem memory, cl_mem_info key) {
  return query<T>("clGetMemObjectInfo", clGetMemObjectInfo, memory, key);
}

template <class T>
T ask(cl_command_queue queue, cl_command_queue_info key) {
  return query<T>("clGetCommandQueueInfo", clGetCommandQueueInfo, queue, key);
}

bool has_property(cl_command_queue queue, cl_command_queue_properties property) {
  return (ask<cl_command_queue_properties>(queue, CL_QUEUE_PROPERTIES) & property) != 0;
}

}  // namespace

template <class Raw, class Function>
Raw Interop::checked_handle(const char* noun, void* raw, Function function, cl_uint key) const {
  if (raw == nullptr ||
      try_query<cl_context>(function, static_cast<Raw>(raw), key) != context_->handle()) {
    throw InvalidArgument{fmt::format(
        "the {} is {}", noun, raw == nullptr ? "null" : "of another context than the device")};
  }
  return static_cast<Raw>(raw);
}

std::unique_ptr<backend::Queue> Interop::adopt_queue(void* raw, QueueOptions& options) {
  auto* const queue =
      checked_handle<cl_command_queue>("queue", raw, clGetCommandQueueInfo, CL_QUEUE_CONTEXT);
  if (ask<cl_device_id>(queue, CL_QUEUE_DEVICE) != context_->device()) {
    throw InvalidArgument{"the queue is of another device"};
  }
  if (has_property(queue, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)) {
    throw Unsupported{"the queue is out of order, and gpx's queues are in order"};
  }
  options.profiling = has_property(queue, CL_QUEUE_PROFILING_ENABLE);
  return std::make_unique<Queue>(*context_,
                                 retain("clRetainCommandQueue", clRetainCommandQueue, queue));
}

std::unique_ptr<backend::Buffer> Interop::adopt_buffer(void* raw, backend::BufferRequest& request) {
  auto* const memory = checked_handle<cl_mem>("buffer", raw, clGetMemObjectInfo, CL_MEM_CONTEXT);
  if (ask<cl_mem_object_type>(memory, CL_MEM_TYPE) != CL_MEM_OBJECT_BUFFER ||
      ask<cl_mem>(memory, CL_MEM_ASSOCIATED_MEMOBJECT) != nullptr) {
    throw InvalidArgument{
        "the memory object is an image or a sub-buffer; adopt a whole buffer, and slice it"};
  }
  request.bytes = ask<std::size_t>(memory, CL_MEM_SIZE);
  for (const auto access : {MemoryAccess::read_only, MemoryAccess::write_only}) {
    if ((ask<cl_mem_flags>(memory, CL_MEM_FLAGS) &
         access_flags.at(static_cast<std::size_t>(access))) != 0) {
      request.access = access;
    }
  }
  return std::make_unique<Buffer>(retain("clRetainMemObject", clRetainMemObject, memory));
}

std::unique_ptr<backend::Image> Interop::adopt_image(void* raw, backend::ImageShape& shape) {
  auto* const memory = checked_handle<cl_mem>("image", raw, clGetMemObjectInfo, CL_MEM_CONTEXT);
  shape = shape_of(memory);
  return std::make_unique<Image>(retain("clRetainMemObject", clRetainMemObject, memory),
                                 shape.kind);
}

std::unique_ptr<backend::Program> Interop::adopt_program(void* raw) {
  auto* const program =
      checked_handle<cl_program>("program", raw, clGetProgramInfo, CL_PROGRAM_CONTEXT);
  if (try_query<cl_build_status>(clGetProgramBuildInfo, program, context_->device(),
                                 cl_program_build_info{CL_PROGRAM_BUILD_STATUS}) !=
      CL_BUILD_SUCCESS) {
    throw InvalidArgument{"the program is not built for the device"};
  }
  return std::make_unique<Program>(
      *context_,
      CompiledProgram{retain("clRetainProgram", clRetainProgram, program),
                      backend::ProgramDescription{.compiler = compiler_of(context_->info()),
                                                  .kernels = read_signatures(program)}});
}

std::unique_ptr<backend::Event> Interop::adopt_event(void* raw, bool& has_times) {
  auto* const event = checked_handle<cl_event>("event", raw, clGetEventInfo, CL_EVENT_CONTEXT);
  // A user event has no queue.
  if (auto* const queue = query<cl_command_queue>("clGetEventInfo", clGetEventInfo, event,
                                                  cl_event_info{CL_EVENT_COMMAND_QUEUE})) {
    has_times = has_property(queue, CL_QUEUE_PROFILING_ENABLE);
    check(clFlush(queue), "clFlush");
  }
  return std::make_unique<Event>(retain("clRetainEvent", clRetainEvent, event),
                                 retain("clRetainEvent", clRetainEvent, event));
}

}  // namespace gpx::opencl
