#include "backends/hip/device.hpp"

#include "backends/hip/buffer.hpp"
#include "backends/hip/device_info.hpp"
#include "backends/hip/program.hpp"
#include "backends/hip/queue.hpp"
#include "compiler/compile.hpp"

namespace gpx::hip {

Device::Device(int ordinal)
    : ordinal_{ordinal},
      info_{describe_device(ordinal)},
      service_stream_{create_stream(ordinal)},
      clock_{ordinal, service_stream_.get()} {}

std::unique_ptr<backend::Queue> Device::create_queue(const QueueOptions& options) {
  return std::make_unique<Queue>(ordinal_, options.profiling ? &clock_ : nullptr);
}

std::unique_ptr<backend::Buffer> Device::create_buffer(std::size_t bytes,
                                                       const std::byte* contents) {
  use_device(ordinal_);
  void* memory = nullptr;
  check(hipMalloc(&memory, bytes), "hipMalloc");
  auto buffer =
      std::make_unique<Buffer>(Owned<std::byte*>{static_cast<std::byte*>(memory), {ordinal_}});
  if (contents != nullptr) {
    check(hipMemcpyAsync(memory, contents, bytes, hipMemcpyHostToDevice, service_stream_.get()),
          "hipMemcpyAsync");
    check(hipStreamSynchronize(service_stream_.get()), "hipStreamSynchronize");
  }
  return buffer;
}

std::unique_ptr<backend::HostBuffer> Device::create_host_buffer(std::size_t bytes) {
  return std::make_unique<HostBuffer>(ordinal_, bytes);
}

std::unique_ptr<backend::Program> Device::build(const backend::BuildRequest& request) {
  return std::make_unique<Program>(ordinal_, compiler::compile(request, info_.architecture));
}

}  // namespace gpx::hip
