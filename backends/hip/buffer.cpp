#include "backends/hip/buffer.hpp"

namespace gpx::hip {

HostBuffer::HostBuffer(int device, std::size_t bytes) : device_{device} {
  use_device(device);
  check(hipHostMalloc(&memory_, bytes, hipHostMallocDefault), "hipHostMalloc");
}

HostBuffer::~HostBuffer() {
  std::ignore = hipSetDevice(device_);
  std::ignore = hipHostFree(memory_);
}

}  // namespace gpx::hip
