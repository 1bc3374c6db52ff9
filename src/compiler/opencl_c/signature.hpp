#pragma once

#include <set>
#include <string_view>
#include <vector>

#include <gpx/kernel.hpp>

namespace gpx::compiler {

struct IrKernel : KernelInfo {
  /// The indices of the buffers that are `__constant`.
  std::set<std::size_t> constant_pointers{};
};

/// The kernels of LLVM IR text that clang made with `-cl-kernel-arg-info`. The parameters' sizes
/// are not set.
std::vector<IrKernel> read_ir_kernels(std::string_view ir);

/// Turns a parameter of one of the types in gpx/opencl/images.h back into an image or a sampler.
void restore_image_type(Parameter& parameter);

}  // namespace gpx::compiler
