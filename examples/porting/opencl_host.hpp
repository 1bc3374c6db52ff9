#pragma once

// The original program's OpenCL set-up and transfers, which the half-ported one still uses.

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <array>
#include <stdexcept>

#include "picture.hpp"

inline void check(cl_int status) {
  if (status != CL_SUCCESS) {
    throw std::runtime_error{"OpenCL error " + std::to_string(status)};
  }
}

/// Calls a function whose last parameter takes the status.
auto create(auto function, auto... arguments) {
  cl_int status = CL_SUCCESS;
  const auto object = function(arguments..., &status);
  check(status);
  return object;
}

/// The first GPU, or else the first device.
inline cl_device_id find_device() {
  cl_uint count = 0;
  check(clGetPlatformIDs(0, nullptr, &count));
  std::vector<cl_platform_id> platforms(count);
  check(clGetPlatformIDs(count, platforms.data(), nullptr));
  for (const auto type : std::array<cl_device_type, 2>{CL_DEVICE_TYPE_GPU, CL_DEVICE_TYPE_ALL}) {
    for (auto* platform : platforms) {
      if (cl_device_id device{}; clGetDeviceIDs(platform, type, 1, &device, nullptr) == 0) {
        return device;
      }
    }
  }
  throw std::runtime_error{"no OpenCL device"};
}

struct Host {
  static constexpr std::array<std::size_t, 3> origin{};
  static constexpr std::array<std::size_t, 3> region{width, height, 1};

  cl_device_id device = find_device();
  cl_context context = create(clCreateContext, nullptr, 1U, &device, nullptr, nullptr);
  cl_command_queue transfers = create_queue(0);
  cl_command_queue kernels = create_queue(CL_QUEUE_PROFILING_ENABLE);
  cl_mem in = create_image();
  cl_mem out = create_image();

  Host() = default;
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;
  ~Host() {
    clReleaseMemObject(out);
    clReleaseMemObject(in);
    clReleaseCommandQueue(kernels);
    clReleaseCommandQueue(transfers);
    clReleaseContext(context);
  }

  [[nodiscard]] cl_event upload(const Pixels& pixels) const {
    cl_event uploaded{};
    check(clEnqueueWriteImage(transfers, in, CL_FALSE, origin.data(), region.data(), 0, 0,
                              pixels.data(), 0, nullptr, &uploaded));
    check(clFlush(transfers));
    return uploaded;
  }

  void download(cl_event after, Pixels& pixels) const {
    check(clEnqueueReadImage(transfers, out, CL_TRUE, origin.data(), region.data(), 0, 0,
                             pixels.data(), 1, &after, nullptr));
  }

  [[nodiscard]] cl_command_queue create_queue(cl_command_queue_properties properties) const {
    return create(clCreateCommandQueue, context, device, properties);
  }

  [[nodiscard]] cl_mem create_image() const {
    const cl_image_format format{CL_RGBA, CL_UNSIGNED_INT8};
    cl_image_desc shape{};
    shape.image_type = CL_MEM_OBJECT_IMAGE2D;
    shape.image_width = width;
    shape.image_height = height;
    return create(clCreateImage, context, cl_mem_flags{CL_MEM_READ_WRITE}, &format, &shape,
                  nullptr);
  }
};
