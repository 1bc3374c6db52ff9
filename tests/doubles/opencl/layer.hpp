// An OpenCL layer over a real runtime. It injects faults and holds work back until it is flushed.
// With GPX_TEST_AS_AMD=ARCHITECTURE the device also passes for that GPU under AMD's runtime, but
// with no images, like an MI300. GPX_TEST_AS_PAL=1 makes that runtime the one on PAL, and
// GPX_TEST_COMPUTE_UNITS sets the size of the GPU.
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>

#include <string>

#define GPX_FOR_EACH_COMMAND(action)   \
  action(clEnqueueReadBuffer);         \
  action(clEnqueueWriteBuffer);        \
  action(clEnqueueCopyBuffer);         \
  action(clEnqueueFillBuffer);         \
  action(clEnqueueReadBufferRect);     \
  action(clEnqueueWriteBufferRect);    \
  action(clEnqueueCopyBufferRect);     \
  action(clEnqueueReadImage);          \
  action(clEnqueueWriteImage);         \
  action(clEnqueueCopyImage);          \
  action(clEnqueueFillImage);          \
  action(clEnqueueCopyImageToBuffer);  \
  action(clEnqueueCopyBufferToImage);  \
  action(clEnqueueNDRangeKernel);      \
  action(clEnqueueMarkerWithWaitList); \
  action(clEnqueueBarrierWithWaitList)

namespace gpx::doubles {

/// Replaces one entry of the table. `Hook` is called with the entry that it replaced, then with
/// the call's arguments.
template <auto Entry, class Hook, class Result, class... Parameters>
void wrap_entry(Result (*&entry)(Parameters...)) {
  static Result (*next)(Parameters...) = entry;
  entry = [](Parameters... arguments) -> Result { return Hook{}(next, arguments...); };
}

/// `hook` is a lambda that captures nothing.
template <auto Entry, class Hook>
void wrap(cl_icd_dispatch& table, Hook /*hook*/) {
  wrap_entry<Entry, Hook>(table.*Entry);
}

void defer_work(cl_icd_dispatch& table);
void pass_for_amd(cl_icd_dispatch& table);
void offer_counters(cl_icd_dispatch& table);

std::string played_architecture();
cl_uint played_wave_size();
bool plays_pal();

}  // namespace gpx::doubles
