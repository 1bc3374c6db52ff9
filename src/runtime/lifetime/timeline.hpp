#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <memory>

#include "src/hal/queue.hpp"

namespace gpx::detail {

/// Returns whether the event ended by the deadline. It polls, since neither API has a timed wait.
bool wait_until(backend::Event& event, std::chrono::steady_clock::time_point deadline);

/// A backend queue and how far its work has come. A command costs it one increment; an event is
/// made only when something is released while the queue may be busy.
class Timeline {
 public:
  explicit Timeline(std::unique_ptr<backend::Queue> queue) : queue_{std::move(queue)} {}

  [[nodiscard]] backend::Queue& queue() const { return *queue_; }

  /// Call after a command has been given to the queue.
  void count_command() noexcept { submitted_.fetch_add(1, std::memory_order_release); }

  /// Notes that the user has the raw queue, and so may queue work that is not counted here.
  void mark_exposed() noexcept { is_exposed_ = true; }

  /// Calls `wait`, which must block until the queue's work has ended, and notes that it has.
  void finish_with(const auto& wait) {
    const auto submitted = submitted_.load();
    wait(*queue_);
    // A slower thread may store an older number, which only costs a needless fence.
    finished_ = submitted;
  }

  void finish();
  /// Whether all that was counted is known to have ended.
  [[nodiscard]] bool is_idle() const { return finished_ == submitted_; }

  /// An event after all commands so far, or null if they are known to have ended. Only one thread
  /// may call it at a time.
  std::shared_ptr<backend::Event> fence();

 private:
  std::unique_ptr<backend::Queue> queue_;
  std::atomic<std::uint64_t> submitted_{0};
  std::atomic<std::uint64_t> finished_{0};
  std::atomic<bool> is_exposed_{false};
  std::shared_ptr<backend::Event> fence_;
  std::uint64_t fenced_ = 0;
};

}  // namespace gpx::detail
