#include "src/runtime/lifetime/timeline.hpp"

#include <algorithm>
#include <thread>

namespace gpx::detail {

bool wait_until(backend::Event& event, std::chrono::steady_clock::time_point deadline) {
  using std::chrono::microseconds;
  for (microseconds pause{1}; !event.is_complete();
       pause = std::min(pause * 2, microseconds{1000})) {
    const auto now = std::chrono::steady_clock::now();
    if (now >= deadline) {
      return false;
    }
    std::this_thread::sleep_until(std::min(now + pause, deadline));
  }
  return true;
}

void Timeline::finish() {
  finish_with([](backend::Queue& queue) { queue.finish(); });
}

std::shared_ptr<backend::Event> Timeline::fence() {
  if (is_exposed_) {
    count_command();
  }
  const auto submitted = submitted_.load();
  if (finished_ == submitted) {
    return nullptr;
  }
  if (fenced_ != submitted) {
    fence_ = queue_->open_batch({}, nullptr)->close();
    fenced_ = submitted;
  }
  return fence_;
}

}  // namespace gpx::detail
