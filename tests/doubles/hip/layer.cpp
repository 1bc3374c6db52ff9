// A layer that is preloaded over AMD's HIP. It fails the calls that GPX_TEST_FAULT names, counts
// the caller's objects, and passes everything else on.

#include <boost/callable_traits/args.hpp>
#include <boost/preprocessor/repetition/enum.hpp>
#include <boost/preprocessor/repetition/enum_params.hpp>
#include <dlfcn.h>
#include <hip/hip_runtime_api.h>

#include <cstdio>
#include <cstdlib>
#include <string>
#include <tuple>
#include <type_traits>

#include <gpx/export.hpp>

#include "tests/doubles/faults.hpp"

namespace gpx::doubles {
namespace {

[[noreturn]] void stop(const char* call, const char* cause) {
  std::ignore = std::fprintf(stderr, "HIP layer: %s %s\n", call, cause);
  std::abort();
}

void* defined_by_hip(const char* call) {
  // HIP comes in with a plugin, whose symbols RTLD_NEXT does not search.
  const auto library = "libamdhip64.so." + std::to_string(HIP_VERSION_MAJOR);
  void* hip = dlopen(library.c_str(), RTLD_LAZY | RTLD_NOLOAD);
  void* function = hip != nullptr ? dlsym(hip, call) : nullptr;
  if (function == nullptr) {
    stop(call, "is in no loaded libamdhip64");
  }
  return function;
}

/// With one GPU, HIP itself forgives a thread that never says which device it means.
void require_a_chosen_device(const char* call, bool takes_a_stream) {
  thread_local bool has_chosen = false;
  has_chosen |= std::string_view{call} == "hipSetDevice";
  if (!has_chosen && (takes_a_stream || is_acquisition(call))) {
    stop(call, "comes before this thread's first hipSetDevice");
  }
}

/// HIP calls some of its own entry points, and those calls are not the caller's.
thread_local bool is_inside_hip = false;

template <class... Arguments>
hipError_t call_or_fail(const char* call, hipError_t (*next)(Arguments...),
                        Arguments... arguments) {
  if (is_inside_hip) {
    return next(arguments...);
  }
  require_a_chosen_device(call, (std::is_same_v<Arguments, hipStream_t> || ...));
  const auto fault = injected_fault(call);
  auto result = static_cast<hipError_t>(fault.value_or(hipSuccess));
  // A failed release frees all the same, since the caller can do no more.
  if (!fault || is_release(call)) {
    is_inside_hip = true;
    const auto answer = next(arguments...);
    is_inside_hip = false;
    result = fault ? result : answer;
  }
  count_references(call, result == hipSuccess);
  return result;
}

}  // namespace
}  // namespace gpx::doubles

#define PARAMETER(depth, index, name) \
  std::tuple_element_t<index, boost::callable_traits::args_t<decltype(name)>> argument##index

/// Defines HIP's function `name`, which has `count` parameters.
#define MAY_FAIL(name, count)                                                                 \
  GPX_API hipError_t name(BOOST_PP_ENUM(count, PARAMETER, name)) {                            \
    static auto* const next =                                                                 \
        reinterpret_cast<decltype(&name)>(gpx::doubles::defined_by_hip(__func__));            \
    return gpx::doubles::call_or_fail(__func__, next, BOOST_PP_ENUM_PARAMS(count, argument)); \
  }

// A wrong count would define an overload, which `decltype` then refuses.
MAY_FAIL(hipCreateTextureObject, 4)
MAY_FAIL(hipDestroyTextureObject, 1)
MAY_FAIL(hipDeviceGetAttribute, 3)
MAY_FAIL(hipDeviceGetPCIBusId, 3)
MAY_FAIL(hipDeviceGetStreamPriorityRange, 2)
MAY_FAIL(hipDeviceGetUuid, 2)
MAY_FAIL(hipDriverGetVersion, 1)
MAY_FAIL(hipEventCreateWithFlags, 2)
MAY_FAIL(hipEventDestroy, 1)
MAY_FAIL(hipEventElapsedTime, 3)
MAY_FAIL(hipEventQuery, 1)
MAY_FAIL(hipEventRecord, 2)
MAY_FAIL(hipEventSynchronize, 1)
MAY_FAIL(hipFree, 1)
MAY_FAIL(hipFreeArray, 1)
MAY_FAIL(hipFuncGetAttribute, 3)
MAY_FAIL(hipGetDevice, 1)
MAY_FAIL(hipGetDeviceCount, 1)
MAY_FAIL(hipGetDeviceProperties, 2)
MAY_FAIL(hipGraphDestroy, 1)
MAY_FAIL(hipGraphExecDestroy, 1)
MAY_FAIL(hipGraphInstantiateWithFlags, 3)
MAY_FAIL(hipGraphLaunch, 2)
MAY_FAIL(hipHostFree, 1)
MAY_FAIL(hipHostMalloc, 3)
MAY_FAIL(hipMalloc, 2)
MAY_FAIL(hipMalloc3DArray, 4)
MAY_FAIL(hipMemGetAddressRange, 3)
MAY_FAIL(hipMemcpy3DAsync, 2)
MAY_FAIL(hipMemcpyAsync, 5)
MAY_FAIL(hipMemsetAsync, 4)
MAY_FAIL(hipMemsetD16Async, 4)
MAY_FAIL(hipMemsetD32Async, 4)
MAY_FAIL(hipModuleGetFunction, 3)
MAY_FAIL(hipModuleLaunchKernel, 11)
MAY_FAIL(hipModuleLoadData, 2)
MAY_FAIL(hipModuleUnload, 1)
MAY_FAIL(hipRuntimeGetVersion, 1)
MAY_FAIL(hipSetDevice, 1)
MAY_FAIL(hipStreamAddCallback, 4)
MAY_FAIL(hipStreamBeginCapture, 2)
MAY_FAIL(hipStreamCreateWithFlags, 2)
MAY_FAIL(hipStreamCreateWithPriority, 3)
MAY_FAIL(hipStreamDestroy, 1)
MAY_FAIL(hipStreamEndCapture, 2)
MAY_FAIL(hipStreamQuery, 1)
MAY_FAIL(hipStreamSynchronize, 1)
MAY_FAIL(hipStreamWaitEvent, 3)
