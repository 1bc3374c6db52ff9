#include "backends/hip/device_info.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <bit>

#include "backends/hip/platform/platform.hpp"
#include "src/base/text.hpp"
#include "src/compiler/opencl_c/features.hpp"

namespace gpx::hip {
namespace {

/// The size of OpenCL's largest type. HIP itself takes any pointer.
constexpr std::size_t slice_alignment = 128;

std::string pci_address_of(int ordinal) {
  std::array<char, 32> text{};
  check(hipDeviceGetPCIBusId(text.data(), static_cast<int>(text.size()), ordinal),
        "hipDeviceGetPCIBusId");
  return base::lowercase(text.data());
}

std::string uuid_of(int ordinal) {
  hipUUID uuid{};
  if (hipDeviceGetUuid(&uuid, ordinal) != hipSuccess) {
    return {};
  }
  return fmt::format("{:02x}", fmt::join(std::bit_cast<std::array<unsigned char, 16>>(uuid), ""));
}

#define ATTRIBUTE(name) {#name, name}
constexpr auto listed_attributes = std::to_array<std::pair<const char*, hipDeviceAttribute_t>>({
    ATTRIBUTE(hipDeviceAttributeComputeCapabilityMajor),
    ATTRIBUTE(hipDeviceAttributeComputeCapabilityMinor),
    ATTRIBUTE(hipDeviceAttributeMultiprocessorCount),
    ATTRIBUTE(hipDeviceAttributeClockRate),
    ATTRIBUTE(hipDeviceAttributeWarpSize),
    ATTRIBUTE(hipDeviceAttributeMaxThreadsPerBlock),
    ATTRIBUTE(hipDeviceAttributeMaxThreadsPerMultiProcessor),
    ATTRIBUTE(hipDeviceAttributeMaxGridDimX),
    ATTRIBUTE(hipDeviceAttributeMaxGridDimY),
    ATTRIBUTE(hipDeviceAttributeMaxGridDimZ),
    ATTRIBUTE(hipDeviceAttributeMaxRegistersPerBlock),
    ATTRIBUTE(hipDeviceAttributeMaxSharedMemoryPerBlock),
    ATTRIBUTE(hipDeviceAttributeMaxSharedMemoryPerMultiprocessor),
    ATTRIBUTE(hipDeviceAttributeTotalConstantMemory),
    ATTRIBUTE(hipDeviceAttributeL2CacheSize),
    ATTRIBUTE(hipDeviceAttributeMemoryClockRate),
    ATTRIBUTE(hipDeviceAttributeMemoryBusWidth),
    ATTRIBUTE(hipDeviceAttributeMaxPitch),
    ATTRIBUTE(hipDeviceAttributeConcurrentKernels),
    ATTRIBUTE(hipDeviceAttributeIntegrated),
    ATTRIBUTE(hipDeviceAttributeCanMapHostMemory),
    ATTRIBUTE(hipDeviceAttributeManagedMemory),
    ATTRIBUTE(hipDeviceAttributeEccEnabled),
    ATTRIBUTE(hipDeviceAttributeKernelExecTimeout),
    ATTRIBUTE(hipDeviceAttributeCooperativeLaunch),
});
#undef ATTRIBUTE

void add_features(int ordinal, const hipDeviceProp_t& properties, DeviceInfo& info) {
  info.has_priority_hints = platform::has_priorities(ordinal);
  info.has_double = true;
  info.extensions = compiler::extensions_of(info.architecture);
  info.opencl_c_features = compiler::opencl_c_features();
  info.has_image_hardware = platform::has_images(ordinal);
  if (info.has_image_hardware) {
    const auto to_size = [](int side) { return static_cast<std::size_t>(side); };
    std::ranges::transform(properties.maxTexture2D, info.max_image_2d.begin(), to_size);
    std::ranges::transform(properties.maxTexture3D, info.max_image_3d.begin(), to_size);
  }
  for (const auto& [name, key] : listed_attributes) {
    if (int value = 0; hipDeviceGetAttribute(&value, key, ordinal) == hipSuccess) {
      info.properties.push_back({name, std::uint64_t{static_cast<unsigned>(value)}});
    }
  }
}

}  // namespace

std::pair<int, int> priority_range(int ordinal) {
  use_device(ordinal);
  std::pair<int, int> range;
  check(hipDeviceGetStreamPriorityRange(&range.second, &range.first),
        "hipDeviceGetStreamPriorityRange");
  return range;
}

DeviceInfo describe_device(int ordinal) {
  hipDeviceProp_t properties{};
  check(hipGetDeviceProperties(&properties, ordinal), "hipGetDeviceProperties");
  const auto attribute = [&](hipDeviceAttribute_t key) {
    return static_cast<std::size_t>(device_attribute(ordinal, key));
  };
  DeviceInfo info{.name = properties.name,
                  .type = DeviceType::gpu,
                  .pci_address = pci_address_of(ordinal),
                  .uuid = uuid_of(ordinal),
                  .languages = {Language::hip, Language::opencl_c},
                  .compute_units = attribute(hipDeviceAttributeMultiprocessorCount),
                  .clock_mhz = attribute(hipDeviceAttributeClockRate) / 1000,
                  .subgroup_size = attribute(hipDeviceAttributeWarpSize),
                  .max_group_size = attribute(hipDeviceAttributeMaxThreadsPerBlock),
                  .max_group_extent = {attribute(hipDeviceAttributeMaxBlockDimX),
                                       attribute(hipDeviceAttributeMaxBlockDimY),
                                       attribute(hipDeviceAttributeMaxBlockDimZ)},
                  .global_memory = properties.totalGlobalMem,
                  .max_buffer_size = properties.totalGlobalMem,
                  .local_memory = attribute(hipDeviceAttributeMaxSharedMemoryPerBlock),
                  .buffer_alignment = slice_alignment};
  platform::describe(properties, info);
  add_features(ordinal, properties, info);
  if (info.name.empty()) {
    info.name = info.architecture;
  }
  return info;
}

}  // namespace gpx::hip
