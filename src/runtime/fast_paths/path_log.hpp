#pragma once

#include <atomic>

#include <gpx/queue_options.hpp>

namespace gpx::detail {

/// Why a fast path left the work undone, or null if it did the work. The text outlives the queue.
using Refusal = const char*;

/// Remembers a queue's last path, at the cost of two stores.
class PathLog {
 public:
  /// `name` is a literal. `refusal` is null unless this path stands in for a fast one.
  void note(const char* name, Refusal refusal = nullptr) {
    name_.store(name, std::memory_order_relaxed);
    refusal_.store(refusal, std::memory_order_release);
  }

  [[nodiscard]] PathTaken last() const {
    const auto* const refusal = refusal_.load(std::memory_order_acquire);
    return {name_.load(std::memory_order_relaxed), refusal != nullptr ? refusal : ""};
  }

 private:
  std::atomic<const char*> name_{""};
  std::atomic<Refusal> refusal_{nullptr};
};

}  // namespace gpx::detail
