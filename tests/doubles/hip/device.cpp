#include <fmt/format.h>

#include <cstdlib>
#include <map>
#include <mutex>

#include "src/base/text.hpp"
#include "tests/doubles/faults.hpp"
#include "tests/doubles/hip/runtime.hpp"

namespace gpx::doubles {
namespace {

constexpr int version = 60'399'999;

void require_device(int device) {
  require(device >= 0 && device < device_count, hipErrorInvalidDevice);
}

int attribute_of(hipDeviceAttribute_t attribute, int device) {
  const std::map<hipDeviceAttribute_t, int> values{
      {hipDeviceAttributeMultiprocessorCount, 1},
      {hipDeviceAttributeClockRate, 1'700'000},
      {hipDeviceAttributeWarpSize, 64},
      {hipDeviceAttributeMaxThreadsPerBlock, 1024},
      {hipDeviceAttributeMaxBlockDimX, 1024},
      {hipDeviceAttributeMaxBlockDimY, 1024},
      {hipDeviceAttributeMaxBlockDimZ, 1024},
      {hipDeviceAttributeMaxSharedMemoryPerBlock, local_memory_bytes},
      {hipDeviceAttributeImageSupport, static_cast<int>(has_images(device))}};
  require(values.contains(attribute));
  return values.at(attribute);
}

}  // namespace

int& current_device() {
  thread_local int device = 0;
  return device;
}

bool has_images(int device) {
  return device == 0;
}

void require(bool condition, hipError_t error) {
  if (!condition) {
    throw error;  // NOLINT(bugprone-std-exception-baseclass,misc-throw-by-value-catch-by-reference)
  }
}

hipError_t answer(const char* call, const Step& body) {
  static std::mutex mutex;
  const std::scoped_lock lock{mutex};
  auto result = static_cast<hipError_t>(injected_fault(call).value_or(hipSuccess));
  try {
    // A failed release frees all the same, so that any leak a sanitizer finds is gpx's.
    if (result == hipSuccess || is_release(call)) {
      body();
    }
  } catch (hipError_t error) {
    result = error;
  }
  count_references(call, result == hipSuccess);
  return result;
}

void die(const char* cause) {
  fmt::print(stderr, "HIP double: {}\n", cause);
  std::abort();
}

}  // namespace gpx::doubles

using namespace gpx::doubles;

GPX_API hipError_t hipGetDeviceCount(int* count) {
  return answer(__func__, [&] {
    const bool is_hidden = gpx::base::environment_variable("HIP_VISIBLE_DEVICES") == "-1";
    *count = is_hidden ? 0 : device_count;
    require(!is_hidden, hipErrorNoDevice);
  });
}

GPX_API hipError_t hipGetDevice(int* device) {
  return answer(__func__, [&] { *device = current_device(); });
}

GPX_API hipError_t hipSetDevice(int device) {
  return answer(__func__, [&] {
    require_device(device);
    current_device() = device;
  });
}

GPX_API hipError_t hipRuntimeGetVersion(int* result) {
  return answer(__func__, [&] { *result = version; });
}

GPX_API hipError_t hipDriverGetVersion(int* result) {
  return answer(__func__, [&] { *result = version; });
}

GPX_API hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int device) {
  return answer(__func__, [&] {
    require_device(device);
    *value = attribute_of(attribute, device);
  });
}

GPX_API hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device) {
  return answer(__func__, [&] {
    require_device(device);
    *properties = {};
    fmt::format_to(properties->name, "HIP double {} images",
                   has_images(device) ? "with" : "without");
    fmt::format_to(properties->gcnArchName, "gfx90a:sramecc+:xnack-");
    properties->totalGlobalMem = std::size_t{2} << 30;
    std::ranges::fill(properties->maxTexture2D, 16384);
    std::ranges::fill(properties->maxTexture3D, 8192);
  });
}

GPX_API hipError_t hipDeviceGetPCIBusId(char* text, int length, int device) {
  return answer(__func__, [&] {
    *fmt::format_to_n(text, static_cast<std::size_t>(length - 1), "0000:C{}:00.0", device).out = 0;
  });
}

GPX_API hipError_t hipDeviceGetUuid(hipUUID* uuid, hipDevice_t device) {
  return answer(__func__, [&] { *uuid = {{static_cast<char>(device + 1)}}; });
}
