#include "src/icd/objects/device.hpp"

#include <algorithm>
#include <iterator>

#include <gpx/discovery.hpp>

#include "src/base/selector.hpp"
#include "src/icd/schedule/exit.hpp"

namespace gpx::icd {
namespace {

/// These add to the language alone, so they need nothing of the driver.
constexpr auto language_extensions = std::to_array<std::string_view>({
    "cl_amd_media_ops",
    "cl_amd_media_ops2",
    "cl_khr_3d_image_writes",
    "cl_khr_byte_addressable_store",
    "cl_khr_fp16",
    "cl_khr_fp64",
    "cl_khr_global_int32_base_atomics",
    "cl_khr_global_int32_extended_atomics",
    "cl_khr_int64_base_atomics",
    "cl_khr_int64_extended_atomics",
    "cl_khr_local_int32_base_atomics",
    "cl_khr_local_int32_extended_atomics",
    "cl_nv_pragma_unroll",
});

/// The driver can answer the queries of sub-groups only where each is a whole warp or wavefront.
bool knows_sub_groups(const DeviceInfo& info) {
  return info.subgroup_size > 1;
}

}  // namespace

cl_device_type Device::type() const {
  if (info_.type == DeviceType::other) {
    return CL_DEVICE_TYPE_ACCELERATOR;
  }
  return info_.type == DeviceType::gpu ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_CPU;
}

bool Device::is_gpu_of(Vendor vendor) const {
  return info_.type == DeviceType::gpu && info_.vendor == vendor;
}

gpx::Device Device::open() const {
  require_runtime();
  auto opened = open_device(base::selector_of(info_));
  prepare_for_exit();
  return opened;
}

std::uint64_t Device::number(std::initializer_list<std::string_view> names,
                             std::uint64_t otherwise) const {
  for (const auto name : names) {
    const auto found = std::ranges::find(info_.properties, name, &DeviceProperty::name);
    if (found != info_.properties.end()) {
      const auto* flag = std::get_if<bool>(&found->value);
      return flag != nullptr ? static_cast<std::uint64_t>(*flag)
                             : std::get<std::uint64_t>(found->value);
    }
  }
  return otherwise;
}

std::vector<std::string> Device::extensions() const {
  std::vector<std::string> names{"cl_khr_icd"};
  std::ranges::copy_if(info_.extensions, std::back_inserter(names), [&](const std::string& name) {
    const bool is_of_sub_groups =
        name == "cl_khr_subgroups" || name.starts_with("cl_khr_subgroup_shuffle");
    return is_of_sub_groups ? knows_sub_groups(info_)
                            : std::ranges::count(language_extensions, name) != 0;
  });
  for (const auto& [applies, name] :
       {std::pair{is_gpu_of(Vendor::amd), "cl_amd_device_attribute_query"},
        std::pair{is_gpu_of(Vendor::nvidia), "cl_nv_device_attribute_query"},
        std::pair{!info_.pci_address.empty(), "cl_khr_pci_bus_info"}}) {
    if (applies) {
      names.emplace_back(name);
    }
  }
  return names;
}

bool Device::has_extension(std::string_view name) const {
  return std::ranges::count(extensions(), name) != 0;
}

std::vector<std::string> Device::features() const {
  auto names = info_.opencl_c_features;
  std::erase_if(names, [&](const std::string& name) {
    return name == "__opencl_c_pipes" || name == "__opencl_c_device_enqueue" ||
           (name == "__opencl_c_subgroups" && !knows_sub_groups(info_));
  });
  return names;
}

bool Device::has_feature(std::string_view name) const {
  return std::ranges::count(features(), name) != 0;
}

// AMD's OpenCL says 256 too. Larger groups run, but from code with half the registers or fewer.
std::size_t Device::advised_group_limit() const {
  return is_gpu_of(Vendor::amd) ? std::min<std::size_t>(info_.max_group_size, 256)
                                : info_.max_group_size;
}

ImageLimits Device::image_limits() const {
  const std::scoped_lock lock{mutex_};
  if (!image_limits_) {
    image_limits_.emplace(open());
  }
  return *image_limits_;
}

}  // namespace gpx::icd
