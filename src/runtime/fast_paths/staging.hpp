#pragma once

#include <cstddef>
#include <functional>
#include <mutex>
#include <span>

#include <gpx/queue.hpp>

#include "src/runtime/fast_paths/path_log.hpp"

namespace gpx::detail {

/// Moves ordinary host memory through pinned buffers. A runtime does the same on one thread, whose
/// memcpy is slower than the bus; here several copy at once, and only the caller's talks to the
/// runtime. A refused call has moved nothing.
class Staging {
 public:
  [[nodiscard]] Refusal write(const Queue& queue, const Buffer& to,
                              std::span<const std::byte> from);
  [[nodiscard]] Refusal read(const Queue& queue, const Buffer& from, std::span<std::byte> to);

 private:
  struct Ring;

  [[nodiscard]] Refusal run(const Queue& queue, std::size_t bytes,
                            const std::function<void(const Ring&)>& move);

  std::mutex mutex_;
  HostBuffer pinned_;
};

}  // namespace gpx::detail
