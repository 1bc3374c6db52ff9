#include "backends/opencl/device_info.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <set>

#include "backends/opencl/properties.hpp"
#include "src/base/text.hpp"

namespace gpx::opencl {
namespace {

// Queries that older headers lack.
constexpr cl_device_info nvidia_pci_bus = 0x4008;
constexpr cl_device_info nvidia_pci_slot = 0x4009;
constexpr cl_device_info nvidia_pci_domain = 0x400A;
constexpr cl_device_info amd_topology = 0x4037;
constexpr cl_device_info khr_pci_bus_info = 0x410F;
constexpr cl_device_info khr_uuid = 0x106A;
constexpr cl_device_info device_extensions_with_version = 0x1060;
constexpr cl_device_info device_opencl_c_features = 0x106F;
constexpr cl_platform_info platform_extensions_with_version = 0x0907;

/// OpenCL 3.0's cl_name_version.
struct VersionedName {
  cl_uint version;
  std::array<char, 64> name;
};

/// PoCL lists the queue hints for its platform alone, and there only with their versions.
std::vector<std::string> extensions_of(cl_device_id device) {
  auto* const platform = query<cl_platform_id>("clGetDeviceInfo", clGetDeviceInfo, device,
                                               cl_device_info{CL_DEVICE_PLATFORM});
  auto names = base::split(
      query_text(clGetDeviceInfo, device, cl_device_info{CL_DEVICE_EXTENSIONS}) + " " +
          query_text(clGetPlatformInfo, platform, cl_platform_info{CL_PLATFORM_EXTENSIONS}),
      ' ');
  for (const auto& versioned :
       {query_list<VersionedName>(clGetDeviceInfo, device, device_extensions_with_version),
        query_list<VersionedName>(clGetPlatformInfo, platform, platform_extensions_with_version)}) {
    for (const auto& extension : versioned) {
      names.emplace_back(extension.name.data());
    }
  }
  std::set<std::string> distinct{names.begin(), names.end()};
  distinct.erase("");
  return {distinct.begin(), distinct.end()};
}

class DeviceQuery {
 public:
  explicit DeviceQuery(cl_device_id device) : device_{device}, extensions_{extensions_of(device)} {}

  [[nodiscard]] const std::vector<std::string>& extensions() const { return extensions_; }
  template <class T>
  [[nodiscard]] T required(cl_device_info key) const {
    return query<T>("clGetDeviceInfo", clGetDeviceInfo, device_, key);
  }
  /// Zero if the runtime has no answer.
  template <class T = cl_uint>
  [[nodiscard]] T optional(cl_device_info key) const {
    return try_query<T>(clGetDeviceInfo, device_, key).value_or(T{});
  }
  [[nodiscard]] std::string text(cl_device_info key) const {
    return std::string{base::trim(query_text(clGetDeviceInfo, device_, key))};
  }
  [[nodiscard]] bool has(std::string_view extension) const {
    return std::ranges::count(extensions_, extension) != 0;
  }

 private:
  cl_device_id device_;
  std::vector<std::string> extensions_;
};

std::string pci_address(unsigned bus, unsigned device, unsigned function) {
  return fmt::format("{:02x}:{:02x}.{:x}", bus, device, function);
}

std::string pci_address(unsigned domain, unsigned bus, unsigned device, unsigned function) {
  return fmt::format("{:04x}:{}", domain, pci_address(bus, device, function));
}

Vendor vendor_of(const DeviceQuery& device) {
  // By name: PoCL gives Intel's vendor id for every x86 processor.
  const auto name = base::lowercase(device.text(CL_DEVICE_VENDOR));
  const auto mentions = [&](const char* word) { return name.find(word) != std::string::npos; };
  if (mentions("advanced micro") || mentions("amd")) {
    return Vendor::amd;
  }
  if (mentions("nvidia")) {
    return Vendor::nvidia;
  }
  return mentions("intel") ? Vendor::intel : Vendor::other;
}

DeviceType type_of(cl_device_type type) {
  if ((type & CL_DEVICE_TYPE_GPU) != 0) {
    return DeviceType::gpu;
  }
  return (type & CL_DEVICE_TYPE_CPU) != 0 ? DeviceType::cpu : DeviceType::other;
}

void add_amd_attributes(const DeviceQuery& device, DeviceInfo& info) {
  // AMD's device name is the architecture; the product's name is a query of its own.
  info.architecture = info.name;
  if (const auto board = device.text(CL_DEVICE_BOARD_NAME_AMD); !board.empty()) {
    info.name = board;
  }
  info.subgroup_size = std::max(device.optional(CL_DEVICE_WAVEFRONT_WIDTH_AMD), 1U);
  const auto topology = device.optional<std::array<cl_uchar, 24>>(amd_topology);
  if (constexpr cl_uchar pcie = 1; topology[0] == pcie) {
    // AMD does not tell the domain, which is all that sets the GPUs of an MI300A apart.
    info.pci_address = pci_address(topology[21], topology[22], topology[23]);
  }
}

void add_nvidia_attributes(const DeviceQuery& device, DeviceInfo& info) {
  info.architecture = fmt::format("sm_{}{}", device.optional(CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV),
                                  device.optional(CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV));
  info.subgroup_size = std::max(device.optional(CL_DEVICE_WARP_SIZE_NV), 1U);
  const auto slot = device.optional(nvidia_pci_slot);
  info.pci_address = pci_address(device.optional(nvidia_pci_domain),
                                 device.optional(nvidia_pci_bus), slot >> 3, slot & 7);
}

void add_identity(const DeviceQuery& device, DeviceInfo& info) {
  if (info.type == DeviceType::gpu && device.has("cl_amd_device_attribute_query")) {
    add_amd_attributes(device, info);
  }
  if (device.has("cl_nv_device_attribute_query")) {
    add_nvidia_attributes(device, info);
  }
  if (device.has("cl_khr_pci_bus_info")) {
    const auto [domain, bus, slot, function] =
        device.optional<std::array<cl_uint, 4>>(khr_pci_bus_info);
    info.pci_address = pci_address(domain, bus, slot, function);
  }
  if (device.has("cl_khr_device_uuid")) {
    const auto uuid = device.optional<std::array<cl_uchar, 16>>(khr_uuid);
    info.uuid = fmt::format("{:02x}", fmt::join(uuid, ""));
  }
}

void add_features(const DeviceQuery& device, DeviceInfo& info) {
  info.extensions = device.extensions();
  info.has_double = device.has("cl_khr_fp64");
  info.has_priority_hints = device.has("cl_khr_priority_hints");
  info.has_throttle_hints = device.has("cl_khr_throttle_hints");
  info.has_image_hardware = device.required<cl_bool>(CL_DEVICE_IMAGE_SUPPORT) != 0;
  if (info.has_image_hardware) {
    const auto side = [&](cl_device_info key) { return device.required<std::size_t>(key); };
    info.max_image_2d = {side(CL_DEVICE_IMAGE2D_MAX_WIDTH), side(CL_DEVICE_IMAGE2D_MAX_HEIGHT)};
    info.max_image_3d = {side(CL_DEVICE_IMAGE3D_MAX_WIDTH), side(CL_DEVICE_IMAGE3D_MAX_HEIGHT),
                         side(CL_DEVICE_IMAGE3D_MAX_DEPTH)};
  }
}

}  // namespace

DeviceInfo describe_device(cl_device_id id) {
  const DeviceQuery device{id};
  auto* const platform = device.required<cl_platform_id>(CL_DEVICE_PLATFORM);
  DeviceInfo info{
      .name = device.text(CL_DEVICE_NAME),
      .type = type_of(device.required<cl_device_type>(CL_DEVICE_TYPE)),
      .vendor = vendor_of(device),
      .platform = query_text(clGetPlatformInfo, platform, cl_platform_info{CL_PLATFORM_NAME}),
      .runtime_version =
          query_text(clGetPlatformInfo, platform, cl_platform_info{CL_PLATFORM_VERSION}),
      .driver_version = device.text(CL_DRIVER_VERSION),
      .languages = {Language::opencl_c},
      .compute_units = device.required<cl_uint>(CL_DEVICE_MAX_COMPUTE_UNITS),
      .clock_mhz = device.optional(CL_DEVICE_MAX_CLOCK_FREQUENCY),
      .int_vector_width = device.required<cl_uint>(CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT),
      .max_group_size = device.required<std::size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE),
      .max_group_extent =
          device.required<std::array<std::size_t, 3>>(CL_DEVICE_MAX_WORK_ITEM_SIZES),
      .global_memory = device.required<cl_ulong>(CL_DEVICE_GLOBAL_MEM_SIZE),
      .max_buffer_size = device.required<cl_ulong>(CL_DEVICE_MAX_MEM_ALLOC_SIZE),
      .local_memory = device.required<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE),
      .buffer_alignment =
          std::max(device.required<cl_uint>(CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8, 1U)};
  add_identity(device, info);
  add_features(device, info);
  for (const auto& feature :
       query_list<VersionedName>(clGetDeviceInfo, id, device_opencl_c_features)) {
    info.opencl_c_features.emplace_back(feature.name.data());
  }
  info.properties = list_properties(platform, id);
  return info;
}

}  // namespace gpx::opencl
