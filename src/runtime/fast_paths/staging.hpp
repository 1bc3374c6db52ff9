#pragma once

#include <cstddef>
#include <functional>
#include <mutex>
#include <span>

#include <gpx/queue.hpp>

namespace gpx::detail {

/// Moves ordinary host memory through pinned buffers. A runtime does the same on one thread, whose
/// memcpy is slower than the bus; here several copy at once. Each call returns false, with nothing
/// done, if another thread has the buffers or there is no memory for them.
class Staging {
 public:
  bool write(const Queue& queue, const Buffer& to, std::span<const std::byte> from);
  bool read(const Queue& queue, const Buffer& from, std::span<std::byte> to);

 private:
  /// One thread's part of a transfer, and its pinned memory.
  struct Lane;

  bool run(const Queue& queue, std::size_t bytes, const std::function<void(const Lane&)>& move);

  std::mutex mutex_;
  HostBuffer pinned_;
};

}  // namespace gpx::detail
