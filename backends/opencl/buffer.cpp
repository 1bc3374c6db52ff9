#include "backends/opencl/buffer.hpp"

namespace gpx::opencl {

Owned<cl_mem> create_sub_buffer(cl_mem whole, std::size_t offset, std::size_t bytes) {
  const cl_buffer_region region{offset, bytes};
  return create("clCreateSubBuffer", clCreateSubBuffer, whole, cl_mem_flags{0},
                cl_buffer_create_type{CL_BUFFER_CREATE_TYPE_REGION}, &region);
}

Buffer::Buffer(const Context& context, const backend::BufferRequest& request)
    : write_back_queue_{request.is_borrowed ? context.service_queue() : nullptr},
      bytes_{request.bytes} {
  auto flags = access_flags.at(static_cast<std::size_t>(request.access));
  if (request.contents != nullptr) {
    flags |= request.is_borrowed ? cl_mem_flags{CL_MEM_USE_HOST_PTR}
                                 : cl_mem_flags{CL_MEM_COPY_HOST_PTR};
  }
  memory_ = create("clCreateBuffer", clCreateBuffer, context.handle(), flags, bytes_,
                   const_cast<std::byte*>(request.contents));
}

Buffer::~Buffer() {
  if (write_back_queue_ == nullptr) {
    return;
  }
  // Only a mapping makes the runtime bring the caller's memory up to date.
  if (void* mapped = clEnqueueMapBuffer(write_back_queue_, handle(), CL_TRUE, CL_MAP_READ, 0,
                                        bytes_, 0, nullptr, nullptr, nullptr)) {
    clEnqueueUnmapMemObject(write_back_queue_, handle(), mapped, 0, nullptr, nullptr);
    clFinish(write_back_queue_);
  }
}

std::unique_ptr<backend::Buffer> Buffer::create_view(std::size_t offset, std::size_t bytes) {
  return std::make_unique<Buffer>(create_sub_buffer(handle(), offset, bytes));
}

bool Buffer::is_aligned() {
  return try_query<std::uintptr_t>(clGetMemObjectInfo, handle(), cl_mem_info{CL_MEM_HOST_PTR})
                 .value_or(0) %
             16 ==
         0;
}

HostBuffer::HostBuffer(const Context& context, std::size_t bytes)
    : queue_{context.service_queue()},
      memory_{create("clCreateBuffer", clCreateBuffer, context.handle(),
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
