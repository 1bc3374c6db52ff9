#include "backends/opencl/buffer.hpp"

namespace gpx::opencl {

Owned<cl_mem> create_sub_buffer(cl_mem whole, std::size_t offset, std::size_t bytes) {
  const cl_buffer_region region{offset, bytes};
  return create("clCreateSubBuffer", clCreateSubBuffer, whole, cl_mem_flags{0},
                cl_buffer_create_type{CL_BUFFER_CREATE_TYPE_REGION}, &region);
}

std::unique_ptr<backend::Buffer> Buffer::create_view(std::size_t offset, std::size_t bytes) {
  return std::make_unique<Buffer>(create_sub_buffer(handle(), offset, bytes));
}

HostBuffer::HostBuffer(const Context& context, std::size_t bytes)
    : queue_{context.service_queue.get()},
      memory_{create("clCreateBuffer", clCreateBuffer, context.handle.get(),
                     cl_mem_flags{CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR}, bytes, nullptr)} {
  cl_int status = CL_SUCCESS;
  mapped_ = clEnqueueMapBuffer(queue_, memory_.get(), CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes,
                               0, nullptr, nullptr, &status);
  check(status, "clEnqueueMapBuffer");
}

HostBuffer::~HostBuffer() {
  clEnqueueUnmapMemObject(queue_, memory_.get(), mapped_, 0, nullptr, nullptr);
  clFinish(queue_);
}

}  // namespace gpx::opencl
