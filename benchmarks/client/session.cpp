#include "benchmarks/client/session.hpp"

#include <algorithm>
#include <chrono>
#include <iostream>
#include <stdexcept>
#include <vector>

namespace client {

void check(cl_int status, const char* call) {
  if (status != CL_SUCCESS) {
    throw std::runtime_error{std::string{call} + " returned " + std::to_string(status)};
  }
}

double median_seconds(const std::function<void()>& run, std::size_t runs) {
  using Clock = std::chrono::steady_clock;
  run();
  run();
  std::vector<double> samples;
  double total = 0;
  while (runs != 0 ? samples.size() < runs : samples.size() < 7 || total < 0.5) {
    const auto start = Clock::now();
    run();
    samples.push_back(std::chrono::duration<double>(Clock::now() - start).count());
    total += samples.back();
  }
  std::ranges::sort(samples);
  return samples[samples.size() / 2];
}

void print_figure(const std::string& name, const char* unit, double value) {
  std::cout << name << '\t' << unit << '\t' << value << '\n' << std::flush;
}

Session::Session(cl_device_id device) : device_{device} {
  cl_int status = CL_SUCCESS;
  context_.reset(clCreateContext(nullptr, 1, &device, nullptr, nullptr, &status));
  check(status, "clCreateContext");
  queue_.reset(clCreateCommandQueue(context_.get(), device, 0, &status));
  check(status, "clCreateCommandQueue");
}

bool Session::is_cpu() const {
  cl_device_type type = 0;
  check(clGetDeviceInfo(device_, CL_DEVICE_TYPE, sizeof type, &type, nullptr), "clGetDeviceInfo");
  return (type & CL_DEVICE_TYPE_CPU) != 0;
}

Owned<cl_kernel> Session::build(const char* source, const char* name) const {
  cl_int status = CL_SUCCESS;
  const Owned<cl_program> program{
      clCreateProgramWithSource(context_.get(), 1, &source, nullptr, &status), clReleaseProgram};
  check(status, "clCreateProgramWithSource");
  check(clBuildProgram(program.get(), 1, &device_, "", nullptr, nullptr), "clBuildProgram");
  Owned<cl_kernel> kernel{clCreateKernel(program.get(), name, &status), clReleaseKernel};
  check(status, "clCreateKernel");
  return kernel;
}

Owned<cl_mem> Session::buffer(std::span<const std::byte> contents) const {
  cl_int status = CL_SUCCESS;
  Owned<cl_mem> buffer{
      clCreateBuffer(context_.get(), CL_MEM_READ_WRITE, contents.size(), nullptr, &status),
      clReleaseMemObject};
  check(status, "clCreateBuffer");
  check(clEnqueueWriteBuffer(queue(), buffer.get(), CL_TRUE, 0, contents.size(), contents.data(), 0,
                             nullptr, nullptr),
        "clEnqueueWriteBuffer");
  return buffer;
}

void Session::launch(const Owned<cl_kernel>& kernel, std::size_t items, cl_event* event) const {
  check(
      clEnqueueNDRangeKernel(queue(), kernel.get(), 1, nullptr, &items, nullptr, 0, nullptr, event),
      "clEnqueueNDRangeKernel");
}

void Session::read(const Owned<cl_mem>& buffer, std::span<std::byte> to) const {
  check(clEnqueueReadBuffer(queue(), buffer.get(), CL_TRUE, 0, to.size(), to.data(), 0, nullptr,
                            nullptr),
        "clEnqueueReadBuffer");
}

void Session::finish() const {
  check(clFinish(queue()), "clFinish");
}

}  // namespace client
