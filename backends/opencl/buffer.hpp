#pragma once

#include <array>
#include <atomic>
#include <cstdint>

#include "backends/opencl/context.hpp"
#include "src/hal/buffer.hpp"

namespace gpx::opencl {

/// In the order of MemoryAccess.
inline constexpr std::array<cl_mem_flags, 3> access_flags{CL_MEM_READ_WRITE, CL_MEM_READ_ONLY,
                                                          CL_MEM_WRITE_ONLY};

Owned<cl_mem> create_sub_buffer(cl_mem whole, std::size_t offset, std::size_t bytes);

class Buffer final : public backend::Buffer {
 public:
  explicit Buffer(Owned<cl_mem> memory) : memory_{std::move(memory)} {}

  Buffer(const Context& context, const backend::BufferRequest& request);
  ~Buffer() override;

  [[nodiscard]] cl_mem handle() const { return memory_.get(); }
  /// Identifies the buffer. Unlike a `cl_mem`, a serial number is never reused.
  [[nodiscard]] std::uint64_t serial() const { return serial_; }
  void* raw() override { return handle(); }
  bool is_aligned() override;
  std::unique_ptr<backend::Buffer> create_view(std::size_t offset, std::size_t bytes) override;

 private:
  static inline std::atomic<std::uint64_t> last_serial = 0;

  Owned<cl_mem> memory_;
  std::uint64_t serial_ = ++last_serial;
  /// Set only for borrowed memory, which the destructor brings up to date through this queue.
  cl_command_queue write_back_queue_ = nullptr;
  std::size_t bytes_ = 0;
};

inline cl_mem handle_of(backend::BufferAddress address) {
  return static_cast<Buffer*>(address.buffer)->handle();
}

/// OpenCL has no call for pinned memory; a host-allocated buffer that stays mapped is the idiom.
class HostBuffer final : public backend::HostBuffer {
 public:
  HostBuffer(const Context& context, std::size_t bytes);
  ~HostBuffer() override;

  std::byte* data() override { return static_cast<std::byte*>(mapped_); }

 private:
  cl_command_queue queue_;
  Owned<cl_mem> memory_;
  void* mapped_ = nullptr;
};

}  // namespace gpx::opencl
