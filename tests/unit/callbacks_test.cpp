// The library's own callback thread, with events that end when the test says so.

#include <atomic>
#include <chrono>
#include <csignal>
#include <future>
#include <numeric>

#include "src/runtime/queue/event_state.hpp"
#include "tests/support/expect_error.hpp"

namespace gpx::detail {
namespace {

/// A queue whose events are numbered from 1.
class PlayedQueue {
 public:
  /// `place` is where the library takes the event to be, if that is not its number.
  [[nodiscard]] Event event(std::uint64_t number, std::uint64_t place = 0) const {
    return Access::wrap<Event>(
        std::make_shared<EventState>(nullptr, std::make_unique<Played>(progress_, number), true,
                                     EventPlace{serial_, place != 0 ? place : number}));
  }
  void run_to(std::uint64_t number) const { progress_->ended = number; }
  void fail() const { progress_->has_failed = true; }
  [[nodiscard]] std::uint64_t polls() const { return progress_->polls; }

 private:
  struct Progress {
    std::atomic<std::uint64_t> ended{0};
    std::atomic<std::uint64_t> polls{0};
    std::atomic<bool> has_failed{false};
  };

  class Played final : public backend::Event {
   public:
    Played(std::shared_ptr<Progress> progress, std::uint64_t number)
        : progress_{std::move(progress)}, number_{number} {}

    void wait() override {
      while (!is_complete()) {
      }
    }
    bool is_complete() override {
      ++progress_->polls;
      if (progress_->has_failed) {
        throw RuntimeError{"the work failed"};
      }
      return progress_->ended >= number_;
    }
    EventTimes times() override { return {std::chrono::seconds{1}, std::chrono::seconds{2}}; }
    QueueTimes queue_times() override {
      return {std::chrono::seconds{-1}, std::chrono::seconds{3}};
    }

   private:
    std::shared_ptr<Progress> progress_;
    std::uint64_t number_;
  };

  /// Above those of real queues.
  static inline std::uint64_t last_serial = std::uint64_t{1} << 40;

  std::uint64_t serial_ = ++last_serial;
  std::shared_ptr<Progress> progress_ = std::make_shared<Progress>();
};

/// Is ready, or has the work's error, once the event's callback has run.
std::future<void> callback_of(const Event& event) {
  const auto called = std::make_shared<std::promise<void>>();
  event.on_complete([called](const std::exception_ptr& error) {
    error ? called->set_exception(error) : called->set_value();
  });
  return called->get_future();
}

TEST(CallbackThread, PassesTheWorksError) {
  const PlayedQueue queue;
  auto called = callback_of(queue.event(1));
  queue.fail();
  GPX_EXPECT_ERROR(runtime, called.get(), "the work failed");
}

TEST(CallbackThread, OutlivesACallbackThatThrows) {
  const PlayedQueue queue;
  queue.event(1).on_complete([](const std::exception_ptr&) { throw 1; });
  auto later = callback_of(queue.event(2));
  queue.run_to(2);
  EXPECT_EQ(later.wait_for(std::chrono::minutes{1}), std::future_status::ready);
}

TEST(CallbackThread, BlocksSignals) {
  const PlayedQueue queue;
  sigset_t blocked;
  sigemptyset(&blocked);
  queue.event(1).on_complete(
      [&](const std::exception_ptr&) { pthread_sigmask(SIG_BLOCK, nullptr, &blocked); });
  queue.run_to(2);
  callback_of(queue.event(2)).get();
  EXPECT_EQ(sigismember(&blocked, SIGINT), 1);
  EXPECT_EQ(sigismember(&blocked, SIGSEGV), 0);
}

TEST(CallbackThread, PollsFewOfAQueuesManyEventsAndKeepsTheirOrder) {
  constexpr std::uint64_t count = 100'000;
  const PlayedQueue busy;
  const PlayedQueue idle;
  std::vector<std::uint64_t> order;
  for (auto number = count; number > 0; --number) {
    busy.event(number).on_complete(
        [&order, number](const std::exception_ptr&) { order.push_back(number); });
  }
  idle.run_to(1);
  callback_of(idle.event(1)).get();
  const auto polls = busy.polls();
  for (int round = 0; round < 10; ++round) {
    callback_of(idle.event(1)).get();
  }
  EXPECT_LT(busy.polls() - polls, count / 10);

  auto last = callback_of(busy.event(count));
  busy.run_to(count);
  last.get();
  std::vector<std::uint64_t> expected(count);
  std::iota(expected.begin(), expected.end(), 1);
  EXPECT_TRUE(order == expected);
}

TEST(CallbackThread, FindsAnEventThatEndedOutOfOrder) {
  const PlayedQueue queue;
  auto slow = callback_of(queue.event(2, 1));
  auto quick = callback_of(queue.event(1, 2));
  queue.run_to(1);
  EXPECT_EQ(quick.wait_for(std::chrono::minutes{1}), std::future_status::ready);
  EXPECT_EQ(slow.wait_for(std::chrono::seconds{0}), std::future_status::timeout);
  queue.run_to(2);
  slow.get();
}

TEST(WaitForAll, WaitsForTheRestBeforeItThrows) {
  const PlayedQueue failed;
  const PlayedQueue sound;
  failed.fail();
  sound.run_to(1);
  GPX_EXPECT_ERROR(runtime, wait_for_all({failed.event(1), sound.event(1)}), "the work failed");
  EXPECT_EQ(sound.polls(), 1U);
}

TEST(QueueTimesOfAnEvent, AreMovedBetweenZeroAndTheStart) {
  const PlayedQueue queue;
  queue.run_to(1);
  const auto [queued, submitted] = queue.event(1).queue_times();
  EXPECT_EQ(queued, std::chrono::seconds{0});
  EXPECT_EQ(submitted, std::chrono::seconds{1});
}

}  // namespace
}  // namespace gpx::detail
