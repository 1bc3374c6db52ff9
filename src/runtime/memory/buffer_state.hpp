#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <mutex>
#include <optional>
#include <span>

#include <gpx/buffer.hpp>
#include <gpx/host_buffer.hpp>

#include "src/hal/buffer.hpp"
#include "src/runtime/memory/allocation.hpp"

namespace gpx::detail {

class BufferState {
 public:
  static constexpr const char* noun = "buffer";

  BufferState(std::shared_ptr<Allocation> allocation, std::size_t offset, std::size_t size);

  [[nodiscard]] const std::shared_ptr<Allocation>& allocation() const { return allocation_; }
  [[nodiscard]] DeviceState& device() const { return *allocation_->device(); }
  [[nodiscard]] std::size_t offset() const { return offset_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] backend::BufferAddress address() const { return {&allocation_->object(), offset_}; }

  void require_unmapped() const { allocation_->require_unmapped(offset_, size_); }

  /// The backend buffer to pass to a kernel. A slice makes its view on first use, since most never
  /// need one.
  backend::Buffer& as_argument() {
    auto* buffer = argument_.load(std::memory_order_acquire);
    return buffer != nullptr ? *buffer : create_view();
  }

 private:
  backend::Buffer& create_view();

  std::shared_ptr<Allocation> allocation_;
  std::size_t offset_;
  std::size_t size_;
  std::mutex view_mutex_;
  std::optional<Resource<backend::Buffer>> view_;
  std::atomic<backend::Buffer*> argument_;
};

struct HostBufferState {
  static constexpr const char* noun = "host buffer";

  [[nodiscard]] DeviceState& device() const { return *memory->device(); }

  std::shared_ptr<Resource<backend::HostBuffer>> memory;
  std::span<std::byte> bytes;
};

Buffer wrap_buffer(std::shared_ptr<DeviceState> device, std::unique_ptr<backend::Buffer> buffer,
                   const backend::BufferRequest& request);
Buffer make_buffer(const std::shared_ptr<DeviceState>& device,
                   const backend::BufferRequest& request);

/// Throws unless `bytes` at `offset` lie within `size`.
void check_within(const char* what, std::size_t offset, std::size_t bytes, std::size_t size);

}  // namespace gpx::detail
