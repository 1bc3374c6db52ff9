#include <dlfcn.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>

#include "backends/hip/platform/platform.hpp"

namespace gpx::hip::platform {
namespace {

std::string version_from(hipError_t (*function)(int*), const char* name) {
  int version = 0;
  check(function(&version), name);
  return fmt::format("{}.{}.{}", version / 10'000'000, version / 100'000 % 100, version % 100'000);
}

template <class Function>
Function* find(const char* c_name, const char* cxx_name) {
  void* address = dlsym(RTLD_DEFAULT, c_name);
  return reinterpret_cast<Function*>(address != nullptr ? address : dlsym(RTLD_DEFAULT, cxx_name));
}

}  // namespace

void describe(const hipDeviceProp_t& properties, DeviceInfo& info) {
  info.vendor = Vendor::amd;
  info.platform = "HIP on AMD";
  info.runtime_version = "HIP " + version_from(hipRuntimeGetVersion, "hipRuntimeGetVersion");
  info.driver_version = version_from(hipDriverGetVersion, "hipDriverGetVersion");
  info.architecture = properties.gcnArchName;
}

bool has_priorities(int /*device*/) {
  // The range is the runtime's, and the same for every device.
  int low = 0;
  int high = 0;
  return hipDeviceGetStreamPriorityRange(&low, &high) == hipSuccess && low != high;
}

bool has_images(int device) {
  return device_attribute(device, hipDeviceAttributeImageSupport) != 0;
}

// Looked up by name: ROCm 5.2 declares the surface functions as C, but exports them as C++.
hipError_t create_surface(hipSurfaceObject_t* surface, const hipResourceDesc* resource) {
  static auto* const function = find<decltype(hipCreateSurfaceObject)>(
      "hipCreateSurfaceObject", "_Z22hipCreateSurfaceObjectPP13__hip_surfacePK15hipResourceDesc");
  return function != nullptr ? function(surface, resource) : hipErrorNotSupported;
}

hipError_t destroy_surface(hipSurfaceObject_t surface) {
  static auto* const function = find<decltype(hipDestroySurfaceObject)>(
      "hipDestroySurfaceObject", "_Z23hipDestroySurfaceObjectP13__hip_surface");
  return function != nullptr ? function(surface) : hipErrorNotSupported;
}

Capture capture_support() {
  // Module launches are captured by ROCm 6.3; hipMemsetD16Async and D32 have long not been.
  int version = 0;
  check(hipRuntimeGetVersion(&version), "hipRuntimeGetVersion");
  return version >= 60'300'000 ? Capture::launches_and_plain_transfers : Capture::nothing;
}

std::unique_ptr<backend::Counters> open_counters(int /*device*/) {
  throw Unsupported{
      "gpx reads no hardware counters through HIP on AMD; use the opencl backend, or rocprofv3"};
}

std::string explain_no_device() {
  if (access("/dev/kfd", R_OK | W_OK) == 0) {
    return "ROCm sees no AMD GPU that it supports; check HIP_VISIBLE_DEVICES";
  }
  return errno == ENOENT ? "there is no AMD GPU with the amdgpu driver, as /dev/kfd is missing"
                         : "/dev/kfd cannot be opened; join the group render to use an AMD GPU";
}

}  // namespace gpx::hip::platform
