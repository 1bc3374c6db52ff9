#pragma once

#include <cstddef>
#include <span>

#include <gpx/export.hpp>
#include <gpx/handle.hpp>
#include <gpx/host_data.hpp>

namespace gpx {
namespace detail {
struct HostBufferState;
}

/// Host memory for asynchronous transfers, pinned so that they run at full speed
/// (a mapped `CL_MEM_ALLOC_HOST_PTR` buffer).
class GPX_API HostBuffer : public detail::Handle<detail::HostBufferState> {
 public:
  /// In bytes.
  [[nodiscard]] std::size_t size() const { return bytes().size(); }
  [[nodiscard]] std::span<std::byte> bytes() const;

  template <class T>
  [[nodiscard]] std::span<T> as() const {
    return detail::elements_of<T>(bytes());
  }

  /// A part that shares this buffer's memory.
  [[nodiscard]] HostBuffer slice(std::size_t offset, std::size_t bytes) const;
  /// The part from `offset` to the end.
  [[nodiscard]] HostBuffer slice(std::size_t offset) const;
};

}  // namespace gpx
