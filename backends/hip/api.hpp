#pragma once

#ifdef GPX_NEEDS_CUDA_BRIDGE
#include "backends/hip/platform/cuda_bridge.hpp"
#endif

#include <hip/hip_runtime_api.h>

#ifdef __HIP_PLATFORM_NVIDIA__
#include "backends/hip/platform/cuda_graphs.hpp"
#endif

#include <bit>
#include <memory>
#include <tuple>
#include <type_traits>

#include "backends/hip/errors.hpp"

namespace gpx::hip {

inline void check(hipError_t status, const char* call) {
  if (status != hipSuccess) {
    fail(static_cast<int>(status), call);
  }
}

/// Whether `ordinal` is still current: with several devices, other code may have set another.
/// Asking costs 2% of a launch, and setting the device 4%.
inline bool is_still_current(int ordinal) {
  static const bool is_alone = [] {
    int count = 0;
    return hipGetDeviceCount(&count) == hipSuccess && count == 1;
  }();
  int current = -1;
  return is_alone || (hipGetDevice(&current) == hipSuccess && current == ordinal);
}

/// HIP's current device belongs to the thread, so every way into this backend sets it first.
inline void use_device(int ordinal) {
  // A thread that has never set one gets 0 from hipGetDevice, but has no context.
  thread_local int last_set = -1;
  if (last_set != ordinal || !is_still_current(ordinal)) {
    check(hipSetDevice(ordinal), "hipSetDevice");
    last_set = ordinal;
  }
}

/// After a failure it waits once more: the caller is about to drop memory that the work may use.
inline void synchronize(hipStream_t stream) {
  if (const auto status = hipStreamSynchronize(stream); status != hipSuccess) {
    std::ignore = hipStreamSynchronize(stream);
    fail(static_cast<int>(status), "hipStreamSynchronize");
  }
}

/// Destroys an object of a device, from any thread.
struct Destroy {
  int device = 0;
  bool is_borrowed = false;

  template <class Raw>
  void operator()(Raw object) const {
    if (!is_borrowed) {
      std::ignore = hipSetDevice(device);
      std::ignore = destroy(object);
    }
  }

 private:
  static hipError_t destroy(std::byte* memory) { return hipFree(memory); }
  static hipError_t destroy(hipStream_t stream) { return hipStreamDestroy(stream); }
  static hipError_t destroy(hipEvent_t event) { return hipEventDestroy(event); }
  static hipError_t destroy(hipArray_t array) { return hipFreeArray(array); }
  static hipError_t destroy(hipGraph_t graph) { return hipGraphDestroy(graph); }
  static hipError_t destroy(hipGraphExec_t graph) { return hipGraphExecDestroy(graph); }
  static hipError_t destroy(hipModule_t module) { return hipModuleUnload(module); }
};

template <class Raw>
using Owned = std::unique_ptr<std::remove_pointer_t<Raw>, Destroy>;
using SharedStream = std::shared_ptr<std::remove_pointer_t<hipStream_t>>;

/// Calls a function that takes the new object's address first.
template <class Raw, class... Parameters, class... Arguments>
Owned<Raw> create(int device, const char* name, hipError_t (*function)(Raw*, Parameters...),
                  Arguments... arguments) {
  use_device(device);
  Raw object = nullptr;
  check(function(&object, arguments...), name);
  return {object, Destroy{device}};
}

/// `hipDeviceptr_t` is an integer on NVIDIA, and a pointer on AMD.
inline hipDeviceptr_t device_address_of(void* memory) {
  return std::bit_cast<hipDeviceptr_t>(memory);  // NOLINT(bugprone-bitwise-pointer-cast)
}

inline int device_attribute(int device, hipDeviceAttribute_t attribute) {
  int value = 0;
  check(hipDeviceGetAttribute(&value, attribute, device), "hipDeviceGetAttribute");
  return value;
}

}  // namespace gpx::hip
