#include "src/runtime/queue/callbacks.hpp"

#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <csignal>
#include <map>
#include <mutex>
#include <string>
#include <system_error>
#include <thread>

#include "src/runtime/lifetime/process_exit.hpp"

namespace gpx::detail {
namespace {

constexpr std::chrono::microseconds shortest_poll_pause{10};
constexpr std::chrono::microseconds longest_poll_pause{500};
/// A callback may be waiting for the very thread that called `exit`.
constexpr std::chrono::seconds longest_wait_at_exit{1};

struct PendingCallback {
  std::shared_ptr<EventState> event;
  std::function<void(std::exception_ptr)> callback;
  bool has_ended = false;
  std::exception_ptr error{};

  /// Returns whether the work has ended, well or badly.
  bool poll() {
    try {
      has_ended = has_ended || event->object().is_complete();
    } catch (...) {
      has_ended = true;
      error = std::current_exception();
    }
    return has_ended;
  }

  void run() const {
    try {
      callback(error);
    } catch (...) {
      // Only the unwinding of `pthread_exit` has no exception, and to stop that would abort.
      if (!std::current_exception()) {
        throw;
      }
    }
  }
};

/// While it lives, new threads start with the program's signals blocked. Faults are left out,
/// since a blocked one would kill the process without running its handler.
class BlockedSignals {
 public:
  BlockedSignals() {
    sigset_t blocked;
    sigfillset(&blocked);
    for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS}) {
      sigdelset(&blocked, fault);
    }
    pthread_sigmask(SIG_SETMASK, &blocked, &previous_);
  }
  BlockedSignals(const BlockedSignals&) = delete;
  BlockedSignals& operator=(const BlockedSignals&) = delete;
  ~BlockedSignals() { pthread_sigmask(SIG_SETMASK, &previous_, nullptr); }

 private:
  sigset_t previous_{};
};

class CallbackThread {
 public:
  /// Never destroyed, since the thread outlives static objects.
  static CallbackThread& instance() {
    static auto& only = *new CallbackThread;
    return only;
  }

  void add(PendingCallback pending) {
    // Allocated here, where a failure can be reported, and destroyed outside the lock.
    Callbacks one;
    const auto place = pending.event->place();
    one.emplace(place, std::move(pending));
    const std::scoped_lock lock{mutex_};
    if (thread_ == std::thread::id{}) {
      start();
    }
    arrivals_.merge(one);
    arrived_.notify_one();
  }

 private:
  /// In the order of their queues, and within each in the order in which they should end.
  using Callbacks = std::multimap<EventPlace, PendingCallback>;

  void start() {
    call_before_runtimes_exit([] { instance().stop(); });
    const BlockedSignals blocked;
    try {
      std::thread thread{[this] { serve(); }};
      thread_ = thread.get_id();
      thread.detach();
    } catch (const std::system_error& error) {
      throw RuntimeError{std::string{"cannot start the thread for callbacks: "} + error.what()};
    }
  }

  void stop() {
    std::unique_lock lock{mutex_};
    is_stopped_ = true;
    if (thread_ != std::this_thread::get_id()) {
      rested_.wait_for(lock, longest_wait_at_exit, [&] { return !is_working_; });
    }
  }

  [[nodiscard]] bool must_stop() const { return is_stopped_ || process_is_exiting(); }

  void serve() {
    auto pause_length = shortest_poll_pause;
    while (!must_stop()) {
      const bool has_arrivals = rest(pause_length);
      const bool has_run_any = run_ended();
      pause_length = has_arrivals || has_run_any ? shortest_poll_pause
                                                 : std::min(2 * pause_length, longest_poll_pause);
    }
    // Without a stop, the process is a child that a callback forked, and may hold the lock for
    // ever.
    if (is_stopped_) {
      std::unique_lock lock{mutex_};
      is_working_ = false;
      rested_.notify_one();
      // To end the thread would run the runtimes' thread-local destructors during their teardown.
      arrived_.wait(lock, [] { return false; });
    }
  }

  /// Waits for new callbacks, but only for `limit` if any are pending. Returns whether some came.
  bool rest(std::chrono::microseconds limit) {
    Callbacks arrivals;
    {
      std::unique_lock lock{mutex_};
      is_working_ = false;
      rested_.notify_one();
      const auto has_arrivals = [&] { return !arrivals_.empty(); };
      if (pending_.empty()) {
        arrived_.wait(lock, has_arrivals);
      } else {
        arrived_.wait_for(lock, limit, has_arrivals);
      }
      is_working_ = true;
      arrivals.swap(arrivals_);
    }
    const bool has_any = !arrivals.empty();
    pending_.merge(arrivals);
    return has_any;
  }

  /// Polls each queue only up to its first event that has not ended. Returns whether any had.
  bool run_ended() {
    const auto count = pending_.size();
    // One more event is polled in turn, in case it ended out of order. It is polled first and run
    // last, so that it cannot overtake events that ended before it.
    const bool has_turn_ended = poll_next_in_turn();
    for (auto entry = pending_.begin(); entry != pending_.end() && !must_stop();) {
      entry = entry->second.poll() ? run(entry) : pending_.lower_bound({entry->first.queue + 1, 0});
    }
    if (const auto entry = pending_.lower_bound(turn_);
        has_turn_ended && entry != pending_.end() && entry->second.has_ended && !must_stop()) {
      run(entry);
    }
    return pending_.size() != count;
  }

  bool poll_next_in_turn() {
    if (pending_.empty() || must_stop()) {
      return false;
    }
    const auto next = pending_.upper_bound(turn_);
    auto& [place, pending] = next != pending_.end() ? *next : *pending_.begin();
    turn_ = place;
    return pending.poll();
  }

  /// Returns the next entry.
  Callbacks::iterator run(Callbacks::iterator entry) {
    entry->second.run();
    return pending_.erase(entry);
  }

  std::mutex mutex_;
  std::condition_variable arrived_;
  std::condition_variable rested_;
  std::thread::id thread_;
  Callbacks arrivals_;
  /// The thread may be in a runtime or in a callback.
  bool is_working_ = false;
  std::atomic<bool> is_stopped_{false};

  // Only the thread touches these.
  Callbacks pending_;
  EventPlace turn_;
};

}  // namespace

void call_on_completion(std::shared_ptr<EventState> event,
                        std::function<void(std::exception_ptr)> callback) {
  refuse_forked_child();
  if (!process_is_exiting()) {
    CallbackThread::instance().add({std::move(event), std::move(callback)});
  }
}

}  // namespace gpx::detail
