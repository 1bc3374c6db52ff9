#include <cstdlib>
#include <mutex>
#include <set>
#include <vector>

#include "src/trace/hooks/hook.hpp"
#include "src/trace/hooks/pending.hpp"

namespace gpx::trace {
namespace {

/// The queues that the program did not ask to be profiled, and is not told that they are.
struct QuietlyProfiled {
  std::mutex mutex;
  std::set<cl_command_queue> queues;
};

cl_command_queue note_queue(cl_command_queue queue, cl_command_queue_properties asked) noexcept {
  watching([&] {
    // After the runtime's own exit handlers have been registered, so that this one runs first.
    [[maybe_unused]] static const int once = std::atexit([] { watching(collect_ended); });
    auto& [mutex, queues] = lasting<QuietlyProfiled>();
    const std::scoped_lock lock{mutex};
    queues.erase(queue);
    if ((asked & CL_QUEUE_PROFILING_ENABLE) == 0) {
      queues.insert(queue);
    }
  });
  return queue;
}

}  // namespace

void profile_all_queues(cl_icd_dispatch& table) {
  GPX_HOOK(clCreateCommandQueue, [](const char*, auto next, cl_context context, cl_device_id device,
                                    cl_command_queue_properties flags, cl_int* error) {
    return note_queue(next(context, device, flags | CL_QUEUE_PROFILING_ENABLE, error), flags);
  });

  GPX_HOOK(clCreateCommandQueueWithProperties, [](const char*, auto next, cl_context context,
                                                  cl_device_id device,
                                                  const cl_queue_properties* given, cl_int* error) {
    std::vector<cl_queue_properties> list;
    cl_command_queue_properties flags = 0;
    for (const auto* pair = given; pair != nullptr && *pair != 0; pair += 2) {
      if (*pair == CL_QUEUE_PROPERTIES) {
        flags = pair[1];
      } else {
        list.insert(list.end(), pair, pair + 2);
      }
    }
    list.insert(list.end(), {CL_QUEUE_PROPERTIES, flags | CL_QUEUE_PROFILING_ENABLE, 0});
    auto* const queue = next(context, device, list.data(), error);
    // PoCL takes hints, and profiling, but not both.
    return queue != nullptr ? note_queue(queue, flags) : next(context, device, given, error);
  });

  GPX_HOOK(clGetCommandQueueInfo,
           [](const char*, auto next, cl_command_queue queue, cl_command_queue_info name,
              std::size_t capacity, void* value, std::size_t* size) {
             const auto status = next(queue, name, capacity, value, size);
             if (status == CL_SUCCESS && name == CL_QUEUE_PROPERTIES && value != nullptr) {
               auto& [mutex, queues] = lasting<QuietlyProfiled>();
               const std::scoped_lock lock{mutex};
               if (queues.contains(queue)) {
                 *static_cast<cl_bitfield*>(value) &= ~cl_bitfield{CL_QUEUE_PROFILING_ENABLE};
               }
             }
             return status;
           });
}

}  // namespace gpx::trace
