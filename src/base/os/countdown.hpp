#pragma once

#include <chrono>
#include <utility>

namespace gpx::base {

/// A time limit that stands still while this process is suspended. Linux has no such clock, and a
/// frozen cgroup gets no signal, so a long gap between two looks is taken for a suspension.
class Countdown {
 public:
  /// The caller must not sleep for longer than this between two calls of `has_expired`.
  static constexpr std::chrono::milliseconds max_sleep{50};

  explicit Countdown(std::chrono::duration<double> limit) : left_{limit} {}

  [[nodiscard]] bool has_expired() {
    const auto now = Clock::now();
    const auto gap = now - std::exchange(last_look_, now);
    const bool is_suspension = gap > 10 * max_sleep;
    was_suspended_ |= is_suspension;
    left_ -= is_suspension ? max_sleep : gap;
    return left_.count() <= 0;
  }

  /// Up to the last call of `has_expired`.
  [[nodiscard]] bool was_suspended() const { return was_suspended_; }

 private:
  using Clock = std::chrono::steady_clock;

  std::chrono::duration<double> left_;
  Clock::time_point last_look_ = Clock::now();
  bool was_suspended_ = false;
};

}  // namespace gpx::base
