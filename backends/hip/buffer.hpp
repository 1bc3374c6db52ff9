#pragma once

#include <cstdint>
#include <span>

#include "backends/hip/api.hpp"
#include "src/hal/buffer.hpp"

namespace gpx::hip {

class Buffer final : public backend::Buffer {
 public:
  /// `service_stream` is idle, and outlives the buffer.
  Buffer(int device, hipStream_t service_stream, const backend::BufferRequest& request);
  /// Wraps device memory that something else owns.
  explicit Buffer(std::byte* pointer) : memory_{pointer, {.is_borrowed = true}} {}
  ~Buffer() override;

  [[nodiscard]] std::byte* pointer() const { return memory_.get(); }

  void* raw() override { return pointer(); }
  bool is_aligned() override { return reinterpret_cast<std::uintptr_t>(pointer()) % 16 == 0; }
  std::unique_ptr<backend::Buffer> create_view(std::size_t offset, std::size_t /*bytes*/) override {
    return std::make_unique<Buffer>(pointer() + offset);
  }

 private:
  Owned<std::byte*> memory_;
  hipStream_t service_stream_ = nullptr;
  /// The caller's memory that this is a copy of, if any. Kernels never use it directly: on a
  /// discrete GPU, every access would cross the bus.
  std::span<std::byte> borrowed_;
};

inline std::byte* pointer_of(backend::BufferAddress address) {
  return static_cast<Buffer*>(address.buffer)->pointer() + address.offset;
}

class HostBuffer final : public backend::HostBuffer {
 public:
  HostBuffer(int device, std::size_t bytes);
  ~HostBuffer() override;

  std::byte* data() override { return static_cast<std::byte*>(memory_); }

 private:
  int device_;
  void* memory_ = nullptr;
};

}  // namespace gpx::hip
