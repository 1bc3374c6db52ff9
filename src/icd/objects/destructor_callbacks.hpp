#pragma once

#include <functional>
#include <mutex>
#include <vector>

#include "src/icd/schedule/stream.hpp"

namespace gpx::icd {

/// What a program asked to have called when an object is gone, and no work uses it any more.
class DestructorCallbacks {
 public:
  explicit DestructorCallbacks(const Context& context) : context_{&context} {}
  DestructorCallbacks(const DestructorCallbacks&) = delete;
  DestructorCallbacks& operator=(const DestructorCallbacks&) = delete;
  ~DestructorCallbacks() {
    if (!callbacks_.empty()) {
      after_issued_work(context_, [callbacks = std::move(callbacks_)] {
        for (const auto& callback : callbacks) {
          callback();
        }
      });
    }
  }

  /// The last to be added is the first to be called.
  void add(std::function<void()> callback) {
    const std::scoped_lock lock{mutex_};
    callbacks_.insert(callbacks_.begin(), std::move(callback));
  }

 private:
  const Context* context_;
  std::mutex mutex_;
  std::vector<std::function<void()>> callbacks_;
};

}  // namespace gpx::icd
