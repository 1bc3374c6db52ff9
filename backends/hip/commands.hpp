#pragma once

#include "backends/hip/api.hpp"
#include "backends/hip/printf/buffer.hpp"
#include "src/hal/queue.hpp"

namespace gpx::hip {

bool is_one_byte_repeated(std::span<const std::byte> pattern);

class Commands final : public backend::Commands {
 public:
  Commands(int device, hipStream_t stream) : device_{device}, stream_{stream} {}

  void launch(const backend::Launch& launch) override;
  void write(backend::BufferAddress to, std::span<const std::byte> from) override;
  void read(backend::BufferAddress from, std::span<std::byte> to) override;
  void copy(backend::BufferAddress from, backend::BufferAddress to, std::size_t bytes) override;
  void fill(backend::BufferAddress to, std::size_t bytes,
            std::span<const std::byte> pattern) override;
  void copy_box(const backend::BoxCopy& box) override;
  void replay(backend::Recording& recording) override;

 private:
  void copy_whole_box(const backend::BoxCopy& box);
  void copy_bytes(void* to, const void* from, std::size_t bytes, hipMemcpyKind direction);
  /// `pattern` has 1, 2 or 4 bytes.
  void set_bytes(std::byte* to, std::size_t bytes, std::span<const std::byte> pattern);

  int device_;
  hipStream_t stream_;
  PrintfBuffer printf_buffer_{device_, stream_};
};

}  // namespace gpx::hip
