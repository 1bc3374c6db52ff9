#pragma once

#include <string>

#include "src/hal/program.hpp"

namespace gpx::compiler {

/// OpenCL C for HIP. A first pass reads the kernels' signatures. The second compiles each kernel
/// inside an entry point that takes only what HIP can pass.
backend::CodeObject compile_opencl_c(const backend::BuildRequest& request,
                                     const std::string& target);

/// For an OpenCL device: the same program, but with gpx's images in plain memory.
backend::BuildRequest with_emulated_images(backend::BuildRequest request);

}  // namespace gpx::compiler
