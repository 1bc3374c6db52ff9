#pragma once

#include <atomic>
#include <cstddef>
#include <mutex>
#include <vector>

#include "src/hal/buffer.hpp"
#include "src/runtime/device/device_state.hpp"

namespace gpx::detail {

/// The memory that a buffer and its slices share, and which parts of it are mapped.
class Allocation : public Resource<backend::Buffer> {
 public:
  struct MappedRange {
    std::size_t offset;
    std::size_t bytes;
    bool is_written;

    bool operator==(const MappedRange&) const = default;
  };

  Allocation(std::shared_ptr<DeviceState> device, std::unique_ptr<backend::Buffer> buffer,
             const backend::BufferRequest& request)
      : Resource{std::move(device), std::move(buffer), request.bytes}, request_{request} {}
  Allocation(const Allocation&) = delete;
  Allocation& operator=(const Allocation&) = delete;
  ~Allocation();

  [[nodiscard]] std::size_t size() const { return request_.bytes; }
  [[nodiscard]] MemoryAccess access() const { return request_.access; }
  /// The caller's memory that the buffer was made over, or null.
  [[nodiscard]] std::byte* borrowed() const {
    return request_.is_borrowed ? const_cast<std::byte*>(request_.contents) : nullptr;
  }

  [[nodiscard]] bool has_mappings() const { return has_mappings_.load(std::memory_order_relaxed); }
  /// Throws if the range overlaps another mapping, unless both are only read.
  void add_mapping(const MappedRange& range);
  void remove_mapping(const MappedRange& range);
  /// Throws if the host may be writing to any of these bytes.
  void require_unmapped(std::size_t offset, std::size_t bytes) {
    if (has_mappings()) {
      require_unwritten(offset, bytes);
    }
  }

 private:
  void require_unwritten(std::size_t offset, std::size_t bytes);
  void require_no_clash(const MappedRange& range) const;

  backend::BufferRequest request_;
  std::atomic<bool> has_mappings_{false};
  std::mutex mutex_;
  std::vector<MappedRange> mappings_;
};

}  // namespace gpx::detail
