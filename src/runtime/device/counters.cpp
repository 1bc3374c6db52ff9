#include <array>
#include <mutex>
#include <utility>

#include <gpx/counters.hpp>
#include <gpx/device.hpp>

#include "src/runtime/queue/queue_state.hpp"

namespace gpx {
namespace {

/// Counters belong to the hardware, and a profiler to the process, so sessions take turns.
class Session {
 public:
  Session() {
    if (is_open) {
      throw InvalidArgument{"counters are already being read here; name them all in one count()"};
    }
    lock_.lock();
    is_open = true;
  }
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session() { is_open = false; }

 private:
  static inline std::mutex mutex;
  static inline thread_local bool is_open = false;
  std::unique_lock<std::mutex> lock_{mutex, std::defer_lock};
};

}  // namespace

std::string_view to_string(CounterStatus status) {
  constexpr std::array names{"ok", "partial", "unsupported", "failed"};
  return names.at(static_cast<std::size_t>(status));
}

std::vector<CounterInfo> Device::counters() const {
  const Session session;
  return state_of(*this).backend().open_counters()->list();
}

std::vector<CounterValue> Queue::count_commands(const std::vector<std::string>& names,
                                                const std::function<void()>& commands) const {
  const auto held = hold_state_of(*this);
  auto& queue = *held;
  queue.require_not_recording("reading counters");
  const Session session;
  const auto counters = queue.device().backend().open_counters();
  queue.finish();
  return counters->count(queue.backend(), names, [&] {
    commands();
    queue.finish();
  });
}

}  // namespace gpx
