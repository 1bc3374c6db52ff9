#pragma once

#include <mutex>
#include <string_view>

#include "src/trace/hooks/runtime.hpp"

namespace gpx::trace {

/// Waits for all that the program has enqueued, and keeps its other threads from launching while
/// this lives. The hooks write a launch's memory back whole, which would undo what another queue
/// had meanwhile written to a part of it.
class Pause {
 public:
  Pause();

  /// Why waiting could have lasted for ever, and was left out; empty if the queues are idle.
  [[nodiscard]] std::string_view obstacle() const { return obstacle_; }

 private:
  std::unique_lock<std::recursive_mutex> lock_;
  std::string_view obstacle_;
};

}  // namespace gpx::trace
