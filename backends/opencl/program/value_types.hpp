#pragma once

#include <vector>

#include "backends/opencl/api.hpp"
#include "src/hal/program.hpp"

namespace gpx::opencl {

/// Finds the size of each struct or typedef that is passed by value, which runtimes neither report
/// nor always check. If the request asks, it does the same for the elements of buffers. It costs a
/// second build, and changes nothing if that fails.
void measure_value_types(cl_context context, cl_device_id device,
                         const backend::BuildRequest& request,
                         std::vector<backend::KernelDescription>& kernels);

}  // namespace gpx::opencl
