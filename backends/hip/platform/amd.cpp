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

}  // namespace

void describe(const hipDeviceProp_t& properties, DeviceInfo& info) {
  info.vendor = Vendor::amd;
  info.platform = "HIP on AMD";
  info.runtime_version = "HIP " + version_from(hipRuntimeGetVersion, "hipRuntimeGetVersion");
  info.driver_version = version_from(hipDriverGetVersion, "hipDriverGetVersion");
  info.architecture = properties.gcnArchName;
}

std::string explain_no_device() {
  if (access("/dev/kfd", R_OK | W_OK) == 0) {
    return "ROCm sees no AMD GPU that it supports; check HIP_VISIBLE_DEVICES";
  }
  return errno == ENOENT ? "there is no AMD GPU with the amdgpu driver, as /dev/kfd is missing"
                         : "/dev/kfd cannot be opened; join the group render to use an AMD GPU";
}

}  // namespace gpx::hip::platform
