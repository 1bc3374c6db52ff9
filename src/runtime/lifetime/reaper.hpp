#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <deque>
#include <memory>
#include <mutex>
#include <vector>

#include <gpx/error.hpp>

#include "src/hal/event.hpp"
#include "src/hal/interface.hpp"
#include "src/runtime/lifetime/timeline.hpp"

namespace gpx::detail {

/// Destroys a device's released objects, in order, once the work queued before their release has
/// ended. It does not know which work uses which object, so launches need no bookkeeping.
class Reaper {
 public:
  void watch(std::shared_ptr<Timeline> timeline);
  /// Retires a queue that takes no more commands. It is destroyed after its work has ended.
  void close(const std::shared_ptr<Timeline>& timeline) noexcept;

  /// Takes over a released object, which holds `bytes` of memory.
  void retire(std::unique_ptr<backend::Interface> object, std::size_t bytes) noexcept;

  /// Destroys what is no longer in use. Returns the bytes that still wait.
  std::size_t sweep() noexcept;
  /// Sweeps only if every queue is idle, since HIP frees memory by waiting for the whole device.
  void sweep_if_idle() noexcept;
  /// Waits until all that is retired now has been destroyed. Returns false at the deadline.
  bool drain(std::chrono::steady_clock::time_point deadline =
                 std::chrono::steady_clock::time_point::max()) noexcept;

  /// Calls `create`. If that runs out of memory, it waits for the released memory, and tries once
  /// more if any has been freed since the first try began.
  template <class Create>
  [[nodiscard]] auto retry_after_freeing(const Create& create) {
    const auto freed_before = freed_bytes_.load();
    try {
      return create();
    } catch (const OutOfMemory&) {
      if (sweep() != 0) {
        drain();
      }
      if (freed_bytes_ == freed_before) {
        throw;
      }
      return create();
    }
  }

 private:
  using Fences = std::vector<std::shared_ptr<backend::Event>>;
  struct Retired {
    std::shared_ptr<void> object;
    std::size_t bytes = 0;
    Fences fences;
  };

  void add(std::shared_ptr<void> object, std::size_t bytes);
  void destroy_unused();

  std::mutex mutex_;
  std::vector<std::shared_ptr<Timeline>> timelines_;
  std::deque<Retired> retired_;
  std::size_t retired_bytes_ = 0;
  std::atomic<std::size_t> freed_bytes_{0};
};

}  // namespace gpx::detail
