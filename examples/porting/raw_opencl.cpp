// State 1 of docs/porting.md: OpenCL alone.
#include <iterator>

#include "opencl_host.hpp"

namespace {

cl_kernel build_blur(const Host& host, const std::string& source_file) {
  std::ifstream file{source_file};
  if (!file) {
    throw std::runtime_error{"cannot read " + source_file};
  }
  const std::string source{std::istreambuf_iterator{file}, {}};
  const auto* text = source.c_str();
  auto* program = create(clCreateProgramWithSource, host.context, 1U, &text, nullptr);
  const auto options = "-DRADIUS=" + std::to_string(radius);
  check(clBuildProgram(program, 1, &host.device, options.c_str(), nullptr, nullptr));
  auto* kernel = create(clCreateKernel, program, "blur");
  clReleaseProgram(program);
  return kernel;
}

cl_ulong time_of(cl_event event, cl_profiling_info moment) {
  cl_ulong time = 0;
  check(clGetEventProfilingInfo(event, moment, sizeof(time), &time, nullptr));
  return time;
}

auto blur(const std::string& source_file, Pixels& pixels) {
  const Host host;
  auto* kernel = build_blur(host, source_file);
  auto* sampler =
      create(clCreateSampler, host.context, cl_bool{CL_FALSE},
             cl_addressing_mode{CL_ADDRESS_CLAMP_TO_EDGE}, cl_filter_mode{CL_FILTER_NEAREST});
  auto* uploaded = host.upload(pixels);

  check(clSetKernelArg(kernel, 0, sizeof(cl_mem), static_cast<const void*>(&host.in)));
  check(clSetKernelArg(kernel, 1, sizeof(cl_sampler), static_cast<const void*>(&sampler)));
  check(clSetKernelArg(kernel, 2, sizeof(cl_mem), static_cast<const void*>(&host.out)));
  check(clSetKernelArg(kernel, 3, tile_bytes, nullptr));
  const std::array global{whole_groups(width), whole_groups(height)};
  const std::array local{group_side, group_side};
  cl_event blurred{};
  check(clEnqueueNDRangeKernel(host.kernels, kernel, 2, nullptr, global.data(), local.data(), 1,
                               &uploaded, &blurred));
  check(clFlush(host.kernels));

  host.download(blurred, pixels);
  const auto nanoseconds =
      time_of(blurred, CL_PROFILING_COMMAND_END) - time_of(blurred, CL_PROFILING_COMMAND_START);
  clReleaseEvent(blurred);
  clReleaseEvent(uploaded);
  clReleaseSampler(sampler);
  clReleaseKernel(kernel);
  return nanoseconds;
}

}  // namespace

int main(int argc, char** argv) {
  return blur_test_card({argv, argv + argc}, blur);
}
