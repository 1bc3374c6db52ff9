#include "backends/opencl/device.hpp"

#include <array>

#include "backends/opencl/buffer.hpp"
#include "backends/opencl/device_info.hpp"
#include "backends/opencl/program.hpp"
#include "backends/opencl/queue.hpp"

namespace gpx::opencl {
namespace {

Context create_context(cl_device_id device) {
  auto* const platform = query<cl_platform_id>("clGetDeviceInfo", clGetDeviceInfo, device,
                                               cl_device_info{CL_DEVICE_PLATFORM});
  const std::array<cl_context_properties, 3> properties{
      CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(platform), 0};
  auto context =
      create("clCreateContext", clCreateContext, properties.data(), 1U, &device, nullptr, nullptr);
  auto queue = create("clCreateCommandQueue", clCreateCommandQueue, context.get(), device,
                      cl_command_queue_properties{0});
  return {device, describe_device(device), std::move(context), std::move(queue)};
}

}  // namespace

Device::Device(cl_device_id device) : context_{create_context(device)} {}

std::unique_ptr<backend::Queue> Device::create_queue(const QueueOptions& options) {
  return std::make_unique<Queue>(context_, options);
}

std::unique_ptr<backend::Buffer> Device::create_buffer(std::size_t bytes,
                                                       const std::byte* contents) {
  const cl_mem_flags flags = CL_MEM_READ_WRITE | (contents != nullptr ? CL_MEM_COPY_HOST_PTR : 0);
  return std::make_unique<Buffer>(create("clCreateBuffer", clCreateBuffer, context_.handle.get(),
                                         flags, bytes, const_cast<std::byte*>(contents)));
}

std::unique_ptr<backend::HostBuffer> Device::create_host_buffer(std::size_t bytes) {
  return std::make_unique<HostBuffer>(context_, bytes);
}

std::unique_ptr<backend::Program> Device::build(const backend::BuildRequest& request) {
  return std::make_unique<Program>(
      context_, compile(context_.handle.get(), context_.device, context_.info, request));
}

}  // namespace gpx::opencl
