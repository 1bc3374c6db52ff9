#include "src/icd/schedule/queue.hpp"

#include "src/icd/api/entry.hpp"

namespace gpx::icd {
namespace {

cl_command_queue make_queue(const std::shared_ptr<Context>& context, Place place,
                            cl_command_queue_properties flags,
                            std::vector<cl_queue_properties> properties) {
  constexpr cl_command_queue_properties optional =
      CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT;
  require((flags & ~(optional | CL_QUEUE_PROFILING_ENABLE)) == 0, CL_INVALID_VALUE,
          "a flag of the queue is unknown");
  require((flags & optional) == 0, CL_INVALID_QUEUE_PROPERTIES,
          "gpx has only in-order queues on the host");
  return hand_out(make<Queue>(context, place, flags != 0, std::move(properties)));
}

cl_command_queue create_queue(cl_context handle, cl_device_id device,
                              cl_command_queue_properties flags) {
  const auto context = find<Context>(handle);
  const auto place = context->place_of(device);
  require((flags & (CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT)) == 0, CL_INVALID_VALUE,
          "this call makes no queues on the device");
  return make_queue(context, place, flags, {});
}

cl_command_queue create_queue_with_properties(cl_context handle, cl_device_id device,
                                              const cl_queue_properties* list) {
  const auto context = find<Context>(handle);
  const auto place = context->place_of(device);
  cl_command_queue_properties flags = 0;
  bool has_size = false;
  auto properties = read_properties(list, CL_INVALID_VALUE, [&](auto name, auto value) {
    require(name == CL_QUEUE_PROPERTIES || name == CL_QUEUE_SIZE, CL_INVALID_VALUE,
            "a property of the queue is unknown");
    has_size |= name == CL_QUEUE_SIZE;
    flags = name == CL_QUEUE_PROPERTIES ? value : flags;
  });
  require(!has_size || (flags & CL_QUEUE_ON_DEVICE) != 0, CL_INVALID_VALUE,
          "a queue on the host has no size");
  return make_queue(context, place, flags, std::move(properties));
}

Answer query_queue(cl_command_queue handle, cl_command_queue_info name) {
  const auto queue = find<Queue>(handle);
  switch (name) {
    case CL_QUEUE_CONTEXT:
      return queue->context().handle();
    case CL_QUEUE_DEVICE:
      return queue->device().handle();
    case CL_QUEUE_REFERENCE_COUNT:
      return queue->references();
    case CL_QUEUE_PROPERTIES:
      return static_cast<cl_command_queue_properties>(
          queue->is_profiling() ? CL_QUEUE_PROFILING_ENABLE : 0);
    case CL_QUEUE_PROPERTIES_ARRAY:
      return queue->properties();
    case CL_QUEUE_DEVICE_DEFAULT:
      return cl_command_queue{};
    case CL_QUEUE_SIZE:
      throw Refusal{CL_INVALID_COMMAND_QUEUE, "a queue on the host has no size"};
    default:
      refuse_query(name);
  }
}

void flush_queue(cl_command_queue queue) {
  find<Queue>(queue)->flush();
}

void finish_queue(cl_command_queue queue) {
  find<Queue>(queue)->finish();
}

void release_queue(cl_command_queue queue) {
  if (!runtime_may_be_gone()) {
    find<Queue>(queue)->flush();
    release<Queue>(queue);
  }
}

}  // namespace

void serve_queues(cl_icd_dispatch& table) {
  GPX_SERVE(clCreateCommandQueue, create_queue);
  GPX_SERVE(clCreateCommandQueueWithProperties, create_queue_with_properties);
  GPX_SERVE(clRetainCommandQueue, retain<Queue>);
  GPX_SERVE(clReleaseCommandQueue, release_queue);
  GPX_SERVE(clGetCommandQueueInfo, query_queue);
  GPX_SERVE(clFlush, flush_queue);
  GPX_SERVE(clFinish, finish_queue);
}

}  // namespace gpx::icd
