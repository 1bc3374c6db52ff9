#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <gpx/export.hpp>
#include <gpx/handle.hpp>
#include <gpx/parameter.hpp>
#include <gpx/range.hpp>

namespace gpx {
namespace detail {
struct KernelState;
}

/// `clGetKernelInfo` and `clGetKernelWorkGroupInfo`.
struct KernelInfo {
  std::string name{};
  std::vector<Parameter> parameters{};
  std::size_t max_group_size = 0;
  Range required_group_size{};    ///< `reqd_work_group_size`, if the kernel has it.
  std::size_t local_bytes = 0;    ///< Of the kernel's own arrays, without `local()` arguments.
  std::size_t private_bytes = 0;  ///< For each work-item.
  std::optional<std::size_t> registers{};  ///< Vector registers for each work-item.
  std::optional<std::size_t> spill_bytes{};
  /// What a work-group's size should be a multiple of; 0 for a kernel that is not on a device.
  std::size_t preferred_group_multiple = 0;
  /// `CL_KERNEL_ATTRIBUTES` of an OpenCL C kernel: "reqd_work_group_size(8,1,1)
  /// vec_type_hint(int)".
  std::string attributes{};
};

/// A function of a Program (`cl_kernel`). It holds no arguments, so threads can share it.
class GPX_API Kernel : public detail::Handle<detail::KernelState> {
 public:
  [[nodiscard]] const KernelInfo& info() const&;
  /// Returns a copy, since a temporary may be the last handle, and a reference would dangle.
  [[nodiscard]] KernelInfo info() const&& { return info(); }

  /// The work-group size that a launch of `global` work-items gets when it names none.
  [[nodiscard]] Range group_size_for(const Range& global) const;
};

}  // namespace gpx
