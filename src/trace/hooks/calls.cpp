#include <unistd.h>

#include "src/trace/hooks/hook.hpp"
#include "src/trace/hooks/log.hpp"
#include "src/trace/hooks/pending.hpp"

namespace gpx::trace {
namespace {

/// Writes a call's record when the call returns.
class CallSpan {
 public:
  explicit CallSpan(const char* name) : name_{name} {}
  CallSpan(const CallSpan&) = delete;
  CallSpan& operator=(const CallSpan&) = delete;
  ~CallSpan() {
    const auto end = now();
    quietly("the timeline lacks some calls", [&] {
      static thread_local const auto thread = static_cast<std::uint32_t>(gettid());
      write_record({.kind = Kind::call,
                    .subject = subject_for(name_),
                    .lane = thread,
                    .start = start_,
                    .value = end - start_});
    });
    add_watching_time(now() - end);
  }

 private:
  const char* name_;
  std::int64_t start_ = now();
};

}  // namespace

// Queries and retains are left out. They take no time, and would be most of a timeline.
void trace_calls(cl_icd_dispatch& table) {
  const auto traced = [](const char* name, auto next, auto... parameters) {
    const CallSpan span{name};
    return next(parameters...);
  };
  GPX_HOOK(clGetDeviceIDs, traced);
  GPX_HOOK(clCreateContext, traced);
  GPX_HOOK(clCreateContextFromType, traced);
  GPX_HOOK(clReleaseContext, traced);
  GPX_HOOK(clCreateCommandQueue, traced);
  GPX_HOOK(clCreateCommandQueueWithProperties, traced);
  GPX_HOOK(clReleaseCommandQueue, traced);
  GPX_HOOK(clCreateBuffer, traced);
  GPX_HOOK(clCreateBufferWithProperties, traced);
  GPX_HOOK(clCreateSubBuffer, traced);
  GPX_HOOK(clCreateImage, traced);
  GPX_HOOK(clCreateImage2D, traced);
  GPX_HOOK(clCreateImage3D, traced);
  GPX_HOOK(clCreateImageWithProperties, traced);
  GPX_HOOK(clReleaseMemObject, traced);
  GPX_HOOK(clSVMAlloc, traced);
  GPX_HOOK(clSVMFree, traced);
  GPX_HOOK(clCreateProgramWithSource, traced);
  GPX_HOOK(clCreateProgramWithBinary, traced);
  GPX_HOOK(clCreateProgramWithIL, traced);
  GPX_HOOK(clBuildProgram, traced);
  GPX_HOOK(clCompileProgram, traced);
  GPX_HOOK(clLinkProgram, traced);
  GPX_HOOK(clReleaseProgram, traced);
  GPX_HOOK(clCreateKernel, traced);
  GPX_HOOK(clCreateKernelsInProgram, traced);
  GPX_HOOK(clSetKernelArg, traced);
  GPX_HOOK(clReleaseKernel, traced);
  GPX_HOOK(clSetUserEventStatus, traced);
  GPX_HOOK(clWaitForEvents, traced);
  GPX_HOOK(clFlush, traced);
  GPX_HOOK(clFinish, traced);
  GPX_HOOK(clEnqueueNDRangeKernel, traced);
  GPX_HOOK(clEnqueueTask, traced);
  GPX_HOOK(clEnqueueReadBuffer, traced);
  GPX_HOOK(clEnqueueWriteBuffer, traced);
  GPX_HOOK(clEnqueueCopyBuffer, traced);
  GPX_HOOK(clEnqueueFillBuffer, traced);
  GPX_HOOK(clEnqueueReadBufferRect, traced);
  GPX_HOOK(clEnqueueWriteBufferRect, traced);
  GPX_HOOK(clEnqueueCopyBufferRect, traced);
  GPX_HOOK(clEnqueueReadImage, traced);
  GPX_HOOK(clEnqueueWriteImage, traced);
  GPX_HOOK(clEnqueueCopyImage, traced);
  GPX_HOOK(clEnqueueFillImage, traced);
  GPX_HOOK(clEnqueueCopyImageToBuffer, traced);
  GPX_HOOK(clEnqueueCopyBufferToImage, traced);
  GPX_HOOK(clEnqueueMapBuffer, traced);
  GPX_HOOK(clEnqueueMapImage, traced);
  GPX_HOOK(clEnqueueUnmapMemObject, traced);
  GPX_HOOK(clEnqueueMigrateMemObjects, traced);
  GPX_HOOK(clEnqueueMarkerWithWaitList, traced);
  GPX_HOOK(clEnqueueBarrierWithWaitList, traced);
}

}  // namespace gpx::trace
