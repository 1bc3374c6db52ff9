#pragma once

#include <gpx/backend/buffer.hpp>

#include "backends/hip/api.hpp"

namespace gpx::hip {

class Buffer final : public backend::Buffer {
 public:
  explicit Buffer(Owned<std::byte*> memory) : pointer_{memory.get()}, memory_{std::move(memory)} {}
  /// Over memory that something else owns.
  explicit Buffer(std::byte* pointer) : pointer_{pointer} {}

  [[nodiscard]] std::byte* pointer() const { return pointer_; }

  std::unique_ptr<backend::Buffer> create_view(std::size_t offset, std::size_t /*bytes*/) override {
    return std::make_unique<Buffer>(pointer_ + offset);
  }

 private:
  std::byte* pointer_;
  Owned<std::byte*> memory_;
};

inline std::byte* pointer_of(backend::Address address) {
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
