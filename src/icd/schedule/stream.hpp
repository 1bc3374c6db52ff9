#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>

#include <gpx/queue.hpp>

namespace gpx::icd {

class Context;

/// The library's queue behind a command queue. It outlives that until its work has ended.
class Stream {
 public:
  Stream(const Context* context, gpx::Queue queue) : context_{context}, queue_{std::move(queue)} {}

  /// Only streams that are opened so are seen by the functions below.
  static std::shared_ptr<Stream> open(const Context& context, gpx::Queue queue);
  /// Keeps the stream until the work that it has been given has ended.
  static void close(const std::shared_ptr<Stream>& stream) noexcept;

  [[nodiscard]] bool belongs_to(const Context* context) const { return context == context_; }
  [[nodiscard]] const gpx::Queue& queue() const { return queue_; }

  /// Call after a command has been given to `queue`.
  void count_command() { ++issued_; }
  /// Whether all its work is known to have ended.
  [[nodiscard]] bool is_idle() const { return finished_ == issued_; }
  void flush() const;
  void finish();
  /// Gives up after `timeout`.
  void finish_within(std::chrono::nanoseconds timeout);

 private:
  const Context* context_;  ///< Only compared, since it may be gone.
  gpx::Queue queue_;
  std::atomic<std::uint64_t> issued_{0};
  std::atomic<std::uint64_t> finished_{0};
};

/// Calls `action` when the work that the context's streams have now has ended: at once if they are
/// idle, and otherwise on another thread.
void after_issued_work(const Context* context, std::function<void()> action) noexcept;

void wait_for_all_streams(std::chrono::nanoseconds timeout) noexcept;

}  // namespace gpx::icd
