#pragma once

#include <cstddef>

#include <gpx/export.hpp>
#include <gpx/handle.hpp>

namespace gpx {
namespace detail {
class BufferState;
}

/// What kernels do with a buffer (`CL_MEM_READ_ONLY` and the like). It is a promise that OpenCL may
/// use, and that nothing enforces. The host may always read and write.
enum class MemoryAccess { read_write, read_only, write_only };

struct BufferOptions {
  MemoryAccess access = MemoryAccess::read_write;
};

/// Device memory, or a part of it (`cl_mem`).
class GPX_API Buffer : public detail::Handle<detail::BufferState> {
 public:
  /// In bytes.
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] MemoryAccess access() const;

  /// A part that shares this buffer's memory (`clCreateSubBuffer`, and every `offset` parameter).
  /// Transfers, copies and fills take a slice at any offset; a kernel takes one that starts at a
  /// multiple of `DeviceInfo::buffer_alignment`.
  [[nodiscard]] Buffer slice(std::size_t offset, std::size_t bytes) const;
  /// The part from `offset` to the end.
  [[nodiscard]] Buffer slice(std::size_t offset) const;
};

}  // namespace gpx
