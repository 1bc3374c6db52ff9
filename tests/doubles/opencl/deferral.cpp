// OpenCL lets a runtime hold commands until their queue is flushed, and PoCL never does. Here a
// user event stands before them, so a missing flush hangs and a missing wait reads old data.

#include <map>
#include <mutex>
#include <tuple>
#include <type_traits>

#include "tests/doubles/opencl/layer.hpp"

namespace gpx::doubles {
namespace {

class Gates {
 public:
  static Gates& all() {
    static auto& gates = *new Gates;
    return gates;
  }

  void use(const cl_icd_dispatch& table) { real_ = table; }

  /// Runs `enqueue` behind the queue's gate.
  template <class Enqueue>
  cl_int hold(cl_command_queue queue, const Enqueue& enqueue) {
    const std::scoped_lock lock{mutex_};
    if (auto& gate = closed_[queue]; gate == nullptr) {
      cl_context context = nullptr;
      real_.clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context),
                                  static_cast<void*>(&context), nullptr);
      gate = real_.clCreateUserEvent(context, nullptr);
      real_.clEnqueueBarrierWithWaitList(queue, 1, &gate, nullptr);
    }
    return enqueue();
  }

  void open(cl_command_queue queue) {
    const std::scoped_lock lock{mutex_};
    if (const auto gate = closed_.extract(queue)) {
      real_.clSetUserEventStatus(gate.mapped(), CL_COMPLETE);
      real_.clReleaseEvent(gate.mapped());
    }
  }

  void open_for(cl_event event) {
    cl_command_queue queue = nullptr;
    real_.clGetEventInfo(event, CL_EVENT_COMMAND_QUEUE, sizeof(cl_command_queue),
                         static_cast<void*>(&queue), nullptr);
    open(queue);
  }

  /// Waits for what is queued now. clFinish would also wait for a gate that another thread adds.
  cl_int finish(cl_command_queue queue) {
    cl_event end = nullptr;
    hold(queue, [&] { return real_.clEnqueueMarkerWithWaitList(queue, 0, nullptr, &end); });
    open(queue);
    const auto status = real_.clWaitForEvents(1, &end);
    real_.clReleaseEvent(end);
    return status;
  }

 private:
  cl_icd_dispatch real_{};
  std::mutex mutex_;
  std::map<cl_command_queue, cl_event> closed_;
};

/// In a read or write, `cl_bool` is the third parameter. Nothing else has one there.
template <class... Arguments>
bool blocks(Arguments... arguments) {
  const std::tuple all{arguments...};
  if constexpr (std::is_same_v<std::tuple_element_t<0, decltype(all)>, const cl_mem> &&
                std::is_same_v<std::tuple_element_t<1, decltype(all)>, const cl_bool>) {
    return std::get<1>(all) != CL_FALSE;
  }
  return false;
}

constexpr auto held = [](auto next, cl_command_queue queue, auto... arguments) {
  if (blocks(arguments...)) {
    Gates::all().open(queue);
    return next(queue, arguments...);
  }
  return Gates::all().hold(queue, [&] { return next(queue, arguments...); });
};

constexpr auto flushing = [](auto next, cl_command_queue queue, auto... arguments) {
  Gates::all().open(queue);
  return next(queue, arguments...);
};

}  // namespace

#define HOLD(name) wrap<&cl_icd_dispatch::name>(table, held)

void defer_work(cl_icd_dispatch& table) {
  Gates::all().use(table);
  GPX_FOR_EACH_COMMAND(HOLD);
  wrap<&cl_icd_dispatch::clFlush>(table, flushing);
  wrap<&cl_icd_dispatch::clEnqueueMapBuffer>(table, flushing);
  wrap<&cl_icd_dispatch::clReleaseCommandQueue>(table, flushing);
  wrap<&cl_icd_dispatch::clFinish>(
      table, [](auto /*next*/, cl_command_queue queue) { return Gates::all().finish(queue); });
  wrap<&cl_icd_dispatch::clWaitForEvents>(table,
                                          [](auto next, cl_uint count, const cl_event* events) {
                                            for (cl_uint index = 0; index < count; ++index) {
                                              Gates::all().open_for(events[index]);
                                            }
                                            return next(count, events);
                                          });
}

}  // namespace gpx::doubles
