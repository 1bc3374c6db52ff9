#include "backends/hip/buffer.hpp"

namespace gpx::hip {

Buffer::Buffer(int device, hipStream_t service_stream, const backend::BufferRequest& request)
    : service_stream_{service_stream} {
  use_device(device);
  void* memory = nullptr;
  check(hipMalloc(&memory, request.bytes), "hipMalloc");
  memory_ = {static_cast<std::byte*>(memory), {device}};
  if (request.contents != nullptr) {
    check(hipMemcpyAsync(memory, request.contents, request.bytes, hipMemcpyHostToDevice,
                         service_stream),
          "hipMemcpyAsync");
    synchronize(service_stream);
  }
  if (request.is_borrowed) {
    borrowed_ = {const_cast<std::byte*>(request.contents), request.bytes};
  }
}

Buffer::~Buffer() {
  if (!borrowed_.empty()) {
    std::ignore = hipSetDevice(memory_.get_deleter().device);
    std::ignore = hipMemcpyAsync(borrowed_.data(), pointer(), borrowed_.size(),
                                 hipMemcpyDeviceToHost, service_stream_);
    std::ignore = hipStreamSynchronize(service_stream_);
  }
}

HostBuffer::HostBuffer(int device, std::size_t bytes) : device_{device} {
  use_device(device);
  check(hipHostMalloc(&memory_, bytes, hipHostMallocDefault), "hipHostMalloc");
}

HostBuffer::~HostBuffer() {
  std::ignore = hipSetDevice(device_);
  std::ignore = hipHostFree(memory_);
}

}  // namespace gpx::hip
