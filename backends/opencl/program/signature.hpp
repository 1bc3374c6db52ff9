#pragma once

#include <vector>

#include "backends/opencl/api.hpp"
#include "src/hal/kernel.hpp"

namespace gpx::opencl {

/// The names and parameters of the kernels of a program built with `-cl-kernel-arg-info`.
std::vector<backend::KernelDescription> read_signatures(cl_program program);

}  // namespace gpx::opencl
