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
  /// `contents` is writable. Mappings lie in it, and it is brought up to date on destruction.
  bool is_borrowed = false;
};

class Buffer : public Interface {
 public:
  /// A part that a kernel can take. `offset` is aligned, and this buffer outlives the part.
  [[nodiscard]] virtual std::unique_ptr<Buffer> create_view(std::size_t offset,
                                                            std::size_t bytes) = 0;
  /// Whether it starts at a multiple of 16 bytes, which the user's own memory need not.
  [[nodiscard]] virtual bool is_aligned() = 0;
};

/// A place in a buffer that is not a view.
struct BufferAddress {
  Buffer* buffer = nullptr;
  std::size_t offset = 0;
};

class HostBuffer : public Interface {
 public:
  [[nodiscard]] virtual std::byte* data() = 0;
};

}  // namespace gpx::backend
