#pragma once

// The names that the code in the docs uses without declaring them.

// clang-format off
#include "examples/porting/opencl_host.hpp"
// clang-format on

#include <gpx/gpx.hpp>
#include <gpx/native/opencl.hpp>

namespace native = gpx::native::opencl;

extern gpx::Device device;
extern gpx::Queue queue, kernels, transfers;
extern gpx::Kernel kernel, blur;
extern gpx::Buffer a, b;
extern gpx::Image in, out;
extern gpx::Event uploaded, blurred;
extern gpx::Grid grid;
extern std::vector<float> host_x, host_y;
extern std::size_t n;

extern Host host;
extern Pixels pixels;
extern cl_kernel raw_kernel;
extern cl_sampler sampler;
extern cl_event upload;
