#include "backends/hip/device_info.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>

#include "backends/hip/platform/platform.hpp"
#include "support/text.hpp"

namespace gpx::hip {
namespace {

/// The size of OpenCL's largest type. HIP itself takes any pointer.
constexpr std::size_t slice_alignment = 128;

std::string pci_address_of(int ordinal) {
  std::array<char, 32> text{};
  check(hipDeviceGetPCIBusId(text.data(), static_cast<int>(text.size()), ordinal),
        "hipDeviceGetPCIBusId");
  return support::lowercase(text.data());
}

std::string uuid_of(int ordinal) {
  hipUUID uuid{};
  if (hipDeviceGetUuid(&uuid, ordinal) != hipSuccess) {
    return {};
  }
  return fmt::format("{:02x}", fmt::join(std::bit_cast<std::array<unsigned char, 16>>(uuid), ""));
}

}  // namespace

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
                  .languages = {Language::hip},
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
  if (info.name.empty()) {
    info.name = info.architecture;
  }
  return info;
}

}  // namespace gpx::hip
