#include "backends/opencl/counters/pass.hpp"

#include <array>
#include <tuple>

namespace gpx::opencl::amd {
namespace {

class CounterSet {
 public:
  CounterSet(const Extension& extension, cl_context context)
      : extension_{&extension},
        scratch_{create("clCreateBuffer", clCreateBuffer, context, cl_mem_flags{CL_MEM_READ_WRITE},
                        sizeof(cl_uint), nullptr)} {}
  CounterSet(const CounterSet&) = delete;
  CounterSet& operator=(const CounterSet&) = delete;
  ~CounterSet() {
    for (auto* const handle : handles_) {
      extension_->release(handle);
    }
  }

  void add(cl_device_id device, const Select& select) {
    std::array<cl_ulong, 7> properties{
        block_index, select.block, counter_index, select.counter, event_index, select.event, 0};
    cl_int status = CL_SUCCESS;
    auto* const handle = extension_->create(device, properties.data(), &status);
    // On one of its failure paths, the runtime returns null without setting the status.
    if (handle == nullptr) {
      fail(status != CL_SUCCESS ? status : CL_INVALID_VALUE, "clCreatePerfCounterAMD");
    }
    handles_.push_back(handle);
  }

  /// Runs the Begin or End command, and returns whether it succeeded. The enqueue call succeeds
  /// even if the device refuses the command, so only the event tells.
  [[nodiscard]] bool complete(Enqueue command, const char* name, cl_command_queue queue) {
    cl_event raw = nullptr;
    check(command(queue, static_cast<cl_uint>(handles_.size()), handles_.data(), 0, nullptr, &raw),
          name);
    const Owned<cl_event> event{raw};
    clWaitForEvents(1, &raw);
    return query<cl_int>("clGetEventInfo", clGetEventInfo, raw,
                         cl_event_info{CL_EVENT_COMMAND_EXECUTION_STATUS}) == CL_COMPLETE;
  }

  /// ROCr completes an End without waiting for the packet that stops the counters. Only work that
  /// the GPU runs after that packet shows that their values have arrived.
  [[nodiscard]] cl_int wait_for_stop(cl_command_queue queue) const {
    const cl_uint zero = 0;
    const auto status = clEnqueueFillBuffer(queue, scratch_.get(), &zero, sizeof(zero), 0,
                                            sizeof(zero), 0, nullptr, nullptr);
    const auto finished = clFinish(queue);
    return status != CL_SUCCESS ? status : finished;
  }

  [[nodiscard]] std::vector<Reading> read() const {
    std::vector<Reading> readings;
    for (auto* const handle : handles_) {
      auto& [status, value] = readings.emplace_back();
      status = extension_->get_info(handle, counter_data, sizeof(value), &value, nullptr);
    }
    return readings;
  }

  /// Ends the counting and ignores errors, since an exception is already on its way to the caller.
  void abandon(cl_command_queue queue) {
    extension_->end(queue, static_cast<cl_uint>(handles_.size()), handles_.data(), 0, nullptr,
                    nullptr);
    std::ignore = wait_for_stop(queue);
  }

 private:
  const Extension* extension_;
  Owned<cl_mem> scratch_;
  std::vector<CounterHandle> handles_;
};

}  // namespace

ProfilingClocks::ProfilingClocks(const Extension& extension, cl_device_id device)
    : extension_{&extension}, device_{device} {
  ClockRatios ratios{};
  if (const auto status = extension.set_clock_mode(device, profiling_clocks, &ratios);
      status != CL_SUCCESS) {
    extension.set_clock_mode(device, default_clocks, &ratios);
    fail(status, "clSetDeviceClockModeAMD");
  }
}

ProfilingClocks::~ProfilingClocks() {
  ClockRatios ratios{};
  extension_->set_clock_mode(device_, default_clocks, &ratios);
}

std::optional<std::vector<Reading>> count_pass(const Extension& extension, cl_device_id device,
                                               cl_command_queue queue,
                                               const std::vector<Select>& selects,
                                               const std::function<void()>& work) {
  CounterSet set{extension, query<cl_context>("clGetCommandQueueInfo", clGetCommandQueueInfo, queue,
                                              cl_command_queue_info{CL_QUEUE_CONTEXT})};
  for (const auto& select : selects) {
    set.add(device, select);
  }
  // No End after this fails: ROCr would submit a stop packet that it could not build.
  if (!set.complete(extension.begin, "clEnqueueBeginPerfCounterAMD", queue)) {
    return std::nullopt;
  }
  try {
    work();
  } catch (...) {
    set.abandon(queue);
    throw;
  }
  // ROCr answers a read that comes before the End with a wrong number, and no error.
  if (!set.complete(extension.end, "clEnqueueEndPerfCounterAMD", queue)) {
    fail(CL_INVALID_OPERATION, "clEnqueueEndPerfCounterAMD");
  }
  check(set.wait_for_stop(queue), "waiting for the counters to stop");
  return set.read();
}

}  // namespace gpx::opencl::amd
