#pragma once

#include <string_view>

#include <gpx/kernel.hpp>

namespace gpx::workloads::kernel {

/// Code from HIP C++ keeps no parameter names, so this reads them from the kernel's declaration in
/// `source`. If macros hide that, the parameters stay nameless.
KernelInfo with_parameter_names(KernelInfo kernel, std::string_view source);

}  // namespace gpx::workloads::kernel
