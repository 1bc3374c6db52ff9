#include "tests/doubles/opencl/layer.hpp"

#include <algorithm>
#include <cstring>
#include <tuple>
#include <type_traits>

#include <gpx/export.hpp>

#include "src/base/text.hpp"
#include "tests/doubles/faults.hpp"

namespace gpx::doubles {
namespace {

template <class Function, class... Arguments>
auto call_and_count(const char* name, Function next, Arguments... arguments) {
  const auto result = next(arguments...);
  const bool has_succeeded =
      (result == decltype(result){}) != std::is_pointer_v<decltype(next(arguments...))>;
  count_references(name, has_succeeded);
  const auto count_event = [&](auto argument) {
    if constexpr (std::is_same_v<decltype(argument), cl_event*>) {
      count_references("clCreateEvent", has_succeeded && argument != nullptr);
    }
  };
  (count_event(arguments), ...);
  return result;
}

template <class Function, class... Arguments>
auto call_or_fail(const char* name, Function next, Arguments... arguments) {
  using Result = decltype(next(arguments...));
  const auto fault = injected_fault(name);
  if (!fault) {
    return call_and_count(name, next, arguments...);
  }
  if constexpr (std::is_pointer_v<Result>) {
    if (cl_int* status = std::get<sizeof...(arguments) - 1>(std::tuple{arguments...})) {
      *status = *fault;
    }
    return Result{};
  } else {
    return Result{*fault};
  }
}

#define MAY_FAIL(name)          \
  wrap<&cl_icd_dispatch::name>( \
      table, [](auto next, auto... arguments) { return call_or_fail(#name, next, arguments...); })

#define COUNT(name)                                                      \
  wrap<&cl_icd_dispatch::name>(table, [](auto next, auto... arguments) { \
    return call_and_count(#name, next, arguments...);                    \
  })

void count_retains_and_releases(cl_icd_dispatch& table) {
  COUNT(clCreateContextFromType);
  COUNT(clRetainCommandQueue);
  COUNT(clRetainContext);
  COUNT(clRetainEvent);
  COUNT(clRetainMemObject);
  COUNT(clRetainProgram);
  COUNT(clReleaseCommandQueue);
  COUNT(clReleaseContext);
  COUNT(clReleaseEvent);
  COUNT(clReleaseKernel);
  COUNT(clReleaseMemObject);
  COUNT(clReleaseProgram);
  COUNT(clReleaseSampler);
}

void inject_faults(cl_icd_dispatch& table) {
  GPX_FOR_EACH_COMMAND(MAY_FAIL);
  MAY_FAIL(clGetPlatformIDs);
  MAY_FAIL(clGetDeviceIDs);
  MAY_FAIL(clCreateContext);
  MAY_FAIL(clCreateCommandQueue);
  MAY_FAIL(clCreateCommandQueueWithProperties);
  MAY_FAIL(clCreateBuffer);
  MAY_FAIL(clCreateSubBuffer);
  MAY_FAIL(clCreateImage);
  MAY_FAIL(clGetSupportedImageFormats);
  MAY_FAIL(clCreateSampler);
  MAY_FAIL(clCreateProgramWithSource);
  MAY_FAIL(clCreateProgramWithBinary);
  MAY_FAIL(clBuildProgram);
  MAY_FAIL(clCompileProgram);
  MAY_FAIL(clLinkProgram);
  MAY_FAIL(clCreateKernel);
  MAY_FAIL(clSetKernelArg);
  MAY_FAIL(clGetProgramInfo);
  MAY_FAIL(clGetProgramBuildInfo);
  MAY_FAIL(clGetKernelInfo);
  MAY_FAIL(clGetKernelWorkGroupInfo);
  MAY_FAIL(clWaitForEvents);
  MAY_FAIL(clGetEventInfo);
  MAY_FAIL(clGetEventProfilingInfo);
  MAY_FAIL(clFlush);
  MAY_FAIL(clFinish);
  MAY_FAIL(clEnqueueMapBuffer);
  MAY_FAIL(clEnqueueUnmapMemObject);
}

}  // namespace
}  // namespace gpx::doubles

GPX_API cl_int clGetLayerInfo(cl_layer_info key, size_t size, void* value, size_t* size_out) {
  const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
  if (key != CL_LAYER_API_VERSION || (value != nullptr && size < sizeof(version))) {
    return CL_INVALID_VALUE;
  }
  if (value != nullptr) {
    std::memcpy(value, &version, sizeof(version));
  }
  if (size_out != nullptr) {
    *size_out = sizeof(version);
  }
  return CL_SUCCESS;
}

GPX_API cl_int clInitLayer(cl_uint entries, const cl_icd_dispatch* target, cl_uint* entries_out,
                           const cl_icd_dispatch** layer) {
  static cl_icd_dispatch table{};
  *entries_out = std::min<cl_uint>(entries, sizeof(table) / sizeof(void*));
  std::memcpy(&table, target, *entries_out * sizeof(void*));
  gpx::doubles::defer_work(table);
  if (gpx::base::environment_variable("GPX_TEST_AS_AMD")) {
    gpx::doubles::pass_for_amd(table);
  }
  gpx::doubles::inject_faults(table);
  gpx::doubles::count_retains_and_releases(table);
  *layer = &table;
  return CL_SUCCESS;
}

// Khronos' loader skips a layer without these two, which older headers do not declare.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" GPX_API cl_int clInitLayerWithProperties(cl_uint entries, const cl_icd_dispatch* target,
                                                    cl_uint* entries_out,
                                                    const cl_icd_dispatch** layer,
                                                    const cl_ulong* /*properties*/) {
  return clInitLayer(entries, target, entries_out, layer);
}

extern "C" GPX_API cl_int clDeinitLayer() {
  return CL_SUCCESS;
}
// NOLINTEND(readability-identifier-naming)
