#include "tests/app/subject/session.hpp"

#include <dlfcn.h>

#include <array>
#include <cstdlib>
#include <iostream>

namespace subject {

void* loaders_function(const char* name) {
  static void* const loader = dlopen("libOpenCL.so.1", RTLD_NOW);
  return dlsym(loader, name);
}

void check(cl_int status) {
  if (status != CL_SUCCESS) {
    std::cerr << "the subject met the error " << status << '\n';
    std::_Exit(90);
  }
}

Session::Session() {
  cl_platform_id platform = nullptr;
  check(CL(clGetPlatformIDs)(1, &platform, nullptr));
  std::array<char, 256> name{};
  check(CL(clGetPlatformInfo)(platform, CL_PLATFORM_NAME, name.size(), name.data(), nullptr));
  is_gpx = std::string{name.data()} == "gpx";
  check(CL(clGetDeviceIDs)(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr));
  cl_device_type type = 0;
  check(CL(clGetDeviceInfo)(device, CL_DEVICE_TYPE, sizeof(type), &type, nullptr));
  is_cpu = (type & CL_DEVICE_TYPE_CPU) != 0;
  cl_int status = CL_SUCCESS;
  context = CL(clCreateContext)(nullptr, 1, &device, nullptr, nullptr, &status);
  check(status);
  queue = new_queue();
}

cl_program Session::build(const char* source, const std::string& options) const {
  auto* const program = CL(clCreateProgramWithSource)(context, 1, &source, nullptr, nullptr);
  const auto all = std::string{is_gpx ? "-DIS_GPX=1 " : "-DIS_GPX=0 "} + options;
  const auto status = CL(clBuildProgram)(program, 1, &device, all.c_str(), nullptr, nullptr);
  if (status != CL_SUCCESS) {
    std::array<char, 1 << 16> log{};
    CL(clGetProgramBuildInfo)(program, device, CL_PROGRAM_BUILD_LOG, log.size(), log.data(),
                              nullptr);
    std::cerr << log.data();
  }
  check(status);
  return program;
}

cl_command_queue Session::new_queue() const {
  cl_int status = CL_SUCCESS;
  auto* const made = CL(clCreateCommandQueue)(context, device, 0, &status);
  check(status);
  return made;
}

cl_mem Session::buffer(std::size_t bytes, const void* contents) const {
  cl_int status = CL_SUCCESS;
  auto* const made = CL(clCreateBuffer)(context, contents != nullptr ? CL_MEM_COPY_HOST_PTR : 0,
                                        bytes, const_cast<void*>(contents), &status);
  check(status);
  return made;
}

cl_int Session::int_at(cl_mem memory, std::size_t index) const {
  cl_int value = 0;
  check(CL(clEnqueueReadBuffer)(queue, memory, CL_TRUE, index * sizeof(value), sizeof(value),
                                &value, 0, nullptr, nullptr));
  return value;
}

void Session::launch(cl_kernel kernel, std::size_t global) const {
  check(
      CL(clEnqueueNDRangeKernel)(queue, kernel, 1, nullptr, &global, nullptr, 0, nullptr, nullptr));
}

}  // namespace subject
