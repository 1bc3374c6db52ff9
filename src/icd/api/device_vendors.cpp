#include <string>

#include "src/base/text.hpp"
#include "src/icd/api/device_queries.hpp"

namespace gpx::icd {
namespace {

// Queries that Khronos' headers lack.
constexpr cl_device_info nvidia_copy_engines = 0x4007;
constexpr cl_device_info nvidia_pci_bus = 0x4008;
constexpr cl_device_info nvidia_pci_slot = 0x4009;
constexpr cl_device_info nvidia_pci_domain = 0x400A;
constexpr cl_device_info amd_async_queues = 0x404C;
constexpr cl_device_info amd_real_time_queues = 0x404D;
constexpr cl_device_info amd_real_time_units = 0x404E;
constexpr cl_device_info khr_pci_bus_info = 0x410F;

/// Laid out as `cl_khr_pci_bus_info` answers.
struct PciAddress {
  cl_uint domain = 0;
  cl_uint bus = 0;
  cl_uint device = 0;
  cl_uint function = 0;
};

PciAddress pci_address_of(const DeviceInfo& info) {
  auto fields = base::split(base::replace_all(info.pci_address, ".", ":"), ':');
  const auto take_last = [&] {
    const auto field = fields.empty() ? "" : fields.back();
    fields.resize(fields.size() - (fields.empty() ? 0 : 1));
    return field.empty() ? 0 : static_cast<cl_uint>(std::stoul(field, nullptr, 16));
  };
  PciAddress address;
  for (auto* field : {&address.function, &address.device, &address.bus, &address.domain}) {
    *field = take_last();
  }
  return address;
}

/// `cl_device_topology_amd`
struct Topology {
  cl_uint type = 1;  ///< PCI Express
  std::array<cl_uchar, 17> unused{};
  cl_uchar bus = 0;
  cl_uchar device = 0;
  cl_uchar function = 0;
};

/// "gfx90a" has the major version 9 and the minor version 0, each followed by one more digit.
std::pair<cl_uint, cl_uint> graphics_version_of(const DeviceInfo& info) {
  const std::string digits{base::before(base::after(info.architecture, "gfx"), ":")};
  require(digits.size() >= 3, CL_INVALID_VALUE, "the architecture has no version");
  const auto major_digits = digits.size() - 2;
  return {static_cast<cl_uint>(std::stoul(digits.substr(0, major_digits))),
          static_cast<cl_uint>(std::stoul(digits.substr(major_digits, 1), nullptr, 16))};
}

MaybeAnswer query_amd_attribute(Device& device, cl_device_info name) {
  const auto& info = device.info();
  const auto number = [&](std::initializer_list<std::string_view> names, std::uint64_t otherwise) {
    return static_cast<cl_uint>(device.number(names, otherwise));
  };
  const auto channels = [&] {
    return number({"CL_DEVICE_GLOBAL_MEM_CHANNELS_AMD"},
                  device.number({"hipDeviceAttributeMemoryBusWidth"}, 0) / 32);
  };
  switch (name) {
    case CL_DEVICE_BOARD_NAME_AMD:
      return info.name;
    case CL_DEVICE_TOPOLOGY_AMD: {
      const auto [domain, bus, slot, function] = pci_address_of(info);
      return Topology{.bus = static_cast<cl_uchar>(bus),
                      .device = static_cast<cl_uchar>(slot),
                      .function = static_cast<cl_uchar>(function)};
    }
    case CL_DEVICE_GLOBAL_FREE_MEMORY_AMD: {
      // In KiB: all that is free, and the largest block. Other processes' use is not known.
      const auto used = std::min(device.used_bytes().load(), info.global_memory);
      return std::array{(info.global_memory - used) / 1024, (info.global_memory - used) / 1024};
    }
    case CL_DEVICE_GFXIP_MAJOR_AMD:
      return graphics_version_of(info).first;
    case CL_DEVICE_GFXIP_MINOR_AMD:
      return graphics_version_of(info).second;
    case CL_DEVICE_WAVEFRONT_WIDTH_AMD:
      return static_cast<cl_uint>(info.subgroup_size);
    case CL_DEVICE_SIMD_PER_COMPUTE_UNIT_AMD:
      return number({"CL_DEVICE_SIMD_PER_COMPUTE_UNIT_AMD"}, 4);
    case CL_DEVICE_SIMD_WIDTH_AMD:
      return graphics_version_of(info).first >= 10 ? 32U : 16U;
    case CL_DEVICE_SIMD_INSTRUCTION_WIDTH_AMD:
      return cl_uint{1};
    case CL_DEVICE_GLOBAL_MEM_CHANNELS_AMD:
      return channels();
    case CL_DEVICE_GLOBAL_MEM_CHANNEL_BANKS_AMD:
      return cl_uint{4};
    case CL_DEVICE_GLOBAL_MEM_CHANNEL_BANK_WIDTH_AMD:
      return cl_uint{256};
    case CL_DEVICE_LOCAL_MEM_SIZE_PER_COMPUTE_UNIT_AMD:
      return static_cast<cl_uint>(info.local_memory);
    case CL_DEVICE_LOCAL_MEM_BANKS_AMD:
      return cl_uint{32};
    case CL_DEVICE_PCIE_ID_AMD:
      return number({"CL_DEVICE_PCIE_ID_AMD"}, 0);  // HIP does not tell it.
    case amd_async_queues:
      return number({"CL_DEVICE_AVAILABLE_ASYNC_QUEUES_AMD"}, 4);  // HIP's default.
    case amd_real_time_queues:
    case amd_real_time_units:
      return cl_uint{0};
    case CL_DEVICE_THREAD_TRACE_SUPPORTED_AMD:
      return false;
    case CL_DEVICE_PROFILING_TIMER_OFFSET_AMD:
      return cl_ulong{0};
    case CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_AMD:
      return device.advised_group_limit();
    case CL_DEVICE_MAX_WORK_GROUP_SIZE_AMD:
      return info.max_group_size;
    case CL_DEVICE_PREFERRED_CONSTANT_BUFFER_SIZE_AMD:
      return std::size_t{16 << 10};
    default:
      return std::nullopt;
  }
}

MaybeAnswer query_nvidia_attribute(const Device& device, cl_device_info name) {
  const auto number = [&](std::initializer_list<std::string_view> names) {
    return static_cast<cl_uint>(device.number(names, 0));
  };
  const auto address = [&] { return pci_address_of(device.info()); };
  switch (name) {
    case CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV:
      return number(
          {"CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV", "hipDeviceAttributeComputeCapabilityMajor"});
    case CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV:
      return number(
          {"CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV", "hipDeviceAttributeComputeCapabilityMinor"});
    case CL_DEVICE_REGISTERS_PER_BLOCK_NV:
      return number({"CL_DEVICE_REGISTERS_PER_BLOCK_NV", "hipDeviceAttributeMaxRegistersPerBlock"});
    case CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV:
      return number({"CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV", "hipDeviceAttributeKernelExecTimeout"});
    case CL_DEVICE_INTEGRATED_MEMORY_NV:
      return number({"CL_DEVICE_INTEGRATED_MEMORY_NV", "hipDeviceAttributeIntegrated"});
    case CL_DEVICE_WARP_SIZE_NV:
      return static_cast<cl_uint>(device.info().subgroup_size);
    case CL_DEVICE_GPU_OVERLAP_NV:
      return true;
    case nvidia_copy_engines:
      return cl_uint{1};  // The least that any has; the runtimes' count is not passed on.
    case nvidia_pci_domain:
      return address().domain;
    case nvidia_pci_bus:
      return address().bus;
    case nvidia_pci_slot:
      return (address().device << 3U) | address().function;
    default:
      return std::nullopt;
  }
}

}  // namespace

MaybeAnswer query_vendor_attribute(Device& device, cl_device_info name) {
  if (name == khr_pci_bus_info && device.has_extension("cl_khr_pci_bus_info")) {
    return pci_address_of(device.info());
  }
  if (device.is_gpu_of(Vendor::amd)) {
    return query_amd_attribute(device, name);
  }
  return device.is_gpu_of(Vendor::nvidia) ? query_nvidia_attribute(device, name) : std::nullopt;
}

}  // namespace gpx::icd
