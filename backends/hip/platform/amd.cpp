#include <fmt/format.h>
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

bool is_before(int major, int minor) {
  static const int version = [] {
    int answer = 0;
    check(hipRuntimeGetVersion(&answer), "hipRuntimeGetVersion");
    return answer;
  }();
  return version < (major * 10'000'000) + (minor * 100'000);
}

/// Turns a pointer into the middle of device or pinned memory into its start and a position.
void start_at_allocation(hipPitchedPtr& memory, hipPos& position) {
  hipDeviceptr_t start = nullptr;
  std::size_t bytes = 0;
  if (hipMemGetAddressRange(&start, &bytes, memory.ptr) != hipSuccess) {
    return;  // It is ordinary host memory.
  }
  if (const auto offset =
          std::bit_cast<std::size_t>(memory.ptr) - std::bit_cast<std::size_t>(start);
      offset < bytes) {
    memory.ptr = start;
    position.x = offset;
  }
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

backend::Extent max_image_size(int /*device*/, ImageKind kind) {
  // HIP reports few of these, and some wrongly. Every GPU that ROCm supports allows this much.
  constexpr std::size_t side = 16384;
  constexpr std::size_t layers = 2048;
  if (kind == ImageKind::image1d_buffer) {
    return {(std::size_t{1} << 27) - 1, 1, 1};
  }
  return {side, kind == ImageKind::image1d_array ? layers : side, layers};
}

unsigned surface_array_flags() {
  // Any array can have a surface, and before 5.7 the flag that asks for one is refused.
  return hipArrayDefault;
}

backend::ImageCopyLimits image_copy_limits() {
  // AMD's kernels round offsets and pitches down, and 5.2 ignores the pitches of pinned memory.
  return {.needs_aligned_memory = true, .needs_dense_memory = is_before(5, 7)};
}

bool copies_layers_as_slices() {
  return !is_before(6, 0);
}

bool would_overrun(const std::byte* start, std::size_t bytes) {
  // 5.2 takes the bytes up to the next multiple of 8 off the size, even if there are fewer.
  const auto within_word = std::bit_cast<std::size_t>(start) % 8;
  return within_word != 0 && within_word + bytes < 8 && is_before(5, 7);
}

void adapt_copy(hipMemcpy3DParms& copy) {
  // If this width equals the pitch, 5.7 to 6.3 want room for the gap after the last slice too.
  copy.srcPtr.xsize = copy.dstPtr.xsize = 0;
  // Before 6.3, a copy with an array drops the offset of a pointer within its allocation.
  if ((copy.srcArray == nullptr) != (copy.dstArray == nullptr) && is_before(6, 3)) {
    if (copy.srcArray == nullptr) {
      start_at_allocation(copy.srcPtr, copy.srcPos);
    } else {
      start_at_allocation(copy.dstPtr, copy.dstPos);
    }
  }
}

Capture capture_support() {
  // Module launches are captured from 6.2. Wide memsets and boxes are left out on every version.
  return is_before(6, 2) ? Capture::nothing : Capture::launches_and_plain_transfers;
}

std::unique_ptr<backend::Counters> open_counters(int /*device*/) {
  throw Unsupported{
      "HIP on AMD has no hardware counters of its own; gpx-run reads them with ROCm's rocprofv3, "
      "if that is installed"};
}

std::string explain_no_device() {
  if (access("/dev/kfd", R_OK | W_OK) == 0) {
    return "ROCm sees no AMD GPU that it supports; check HIP_VISIBLE_DEVICES";
  }
  return errno == ENOENT ? "there is no AMD GPU with the amdgpu driver, as /dev/kfd is missing"
                         : "/dev/kfd cannot be opened; join the group render to use an AMD GPU";
}

}  // namespace gpx::hip::platform
