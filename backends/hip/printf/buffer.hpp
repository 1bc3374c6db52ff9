#pragma once

#include <mutex>
#include <optional>

#include "backends/hip/buffer.hpp"
#include "backends/hip/kernel.hpp"

namespace gpx::hip {

/// Where the kernels of one stream print. The memory is allocated at the first launch that needs
/// it.
class PrintfBuffer {
 public:
  PrintfBuffer(int device, hipStream_t stream) : device_{device}, stream_{stream} {}

  /// Launches a kernel that prints. Its text goes to standard output as it ends, before any later
  /// command of the stream starts.
  void launch(const Kernel& kernel, const backend::Launch& launch);

 private:
  int device_;
  hipStream_t stream_;
  std::mutex mutex_;
  Owned<std::byte*> count_;
  std::optional<HostBuffer> items_;
};

}  // namespace gpx::hip
