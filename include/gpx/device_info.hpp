#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <gpx/export.hpp>
#include <gpx/source.hpp>

namespace gpx {

enum class DeviceType { gpu, cpu, other };
enum class Vendor { amd, nvidia, intel, other };

GPX_API std::string_view to_string(DeviceType type);
GPX_API std::string_view to_string(Vendor vendor);

/// One answer of the runtime, under the runtime's own name, such as "CL_DEVICE_SINGLE_FP_CONFIG".
struct DeviceProperty {
  using Value = std::variant<bool, std::uint64_t, std::string, std::vector<std::uint64_t>,
                             std::vector<std::string>>;

  std::string name{};
  Value value{};
};

/// What a program needs to know of a device (`clGetDeviceInfo`). Sizes are in bytes, and text that
/// the runtime does not report is empty.
struct DeviceInfo {
  std::string backend{};  ///< "opencl" or "hip"
  std::size_t index = 0;  ///< Within the backend: "BACKEND:INDEX" selects this device.
  std::string name{};
  DeviceType type = DeviceType::other;
  Vendor vendor = Vendor::other;
  std::string platform{};
  std::string runtime_version{};
  std::string driver_version{};
  std::string architecture{};  ///< "gfx90a:xnack-", "sm_90"
  std::string pci_address{};   ///< "0000:c1:00.0", or "c1:00.0" if the domain is unknown
  std::string uuid{};
  /// What `Device::build` takes, the runtime's own language first.
  std::vector<Language> languages{};

  std::size_t compute_units = 0;
  std::size_t clock_mhz = 0;
  std::size_t subgroup_size = 1;  ///< The work-items of a wavefront or warp.
  std::size_t int_vector_width = 1;
  std::size_t max_group_size = 0;
  std::array<std::size_t, 3> max_group_extent{};

  std::size_t global_memory = 0;
  std::size_t max_buffer_size = 0;
  std::size_t local_memory = 0;
  std::size_t buffer_alignment = 0;  ///< Where a slice must start to be a kernel argument.

  bool has_double = false;
  bool has_priority_hints = false;
  bool has_throttle_hints = false;
  /// If false, images are emulated, and only memory limits their size.
  bool has_image_hardware = false;
  std::array<std::size_t, 2> max_image_2d{};  ///< In pixels.
  std::array<std::size_t, 3> max_image_3d{};

  /// OpenCL's extensions. On HIP, those that OpenCL C kernels can use there.
  std::vector<std::string> extensions{};
  std::vector<DeviceProperty> properties{};
  /// The optional features of OpenCL C 3.0, such as "__opencl_c_fp64"; empty for older runtimes.
  std::vector<std::string> opencl_c_features{};
};

}  // namespace gpx
