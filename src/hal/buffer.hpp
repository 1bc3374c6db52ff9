#pragma once

#include <cstddef>
#include <memory>

#include <gpx/buffer.hpp>

#include "src/hal/interface.hpp"

namespace gpx::backend {

struct BufferRequest {
  std::size_t bytes = 0;
  MemoryAccess access = MemoryAccess::read_write;
  /// Null, or `bytes` long.
  const std::byte* contents = nullptr;
  /// `contents` is the user's writable memory (`CL_MEM_USE_HOST_PTR`). Mappings point into it, and
  /// it is brought up to date when the buffer is destroyed.
  bool is_borrowed = false;
};

class Buffer : public Interface {
 public:
  /// A sub-buffer that a kernel can take. `offset` is aligned, and this buffer outlives the view.
  [[nodiscard]] virtual std::unique_ptr<Buffer> create_view(std::size_t offset,
                                                            std::size_t bytes) = 0;
  /// Whether the memory starts at a multiple of 16 bytes. Borrowed or adopted memory need not.
  [[nodiscard]] virtual bool is_aligned() = 0;
};

/// A byte offset into a whole buffer, never into a view.
struct BufferAddress {
  Buffer* buffer = nullptr;
  std::size_t offset = 0;
};

class HostBuffer : public Interface {
 public:
  [[nodiscard]] virtual std::byte* data() = 0;
};

}  // namespace gpx::backend
