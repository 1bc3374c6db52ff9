#include <chrono>
#include <thread>

#include "tests/support/device_test.hpp"
#include "tests/support/expect_error.hpp"

namespace gpx::test {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

GPX_DEVICE_SUITE(Events);

TEST_P(Events, OrderWorkAcrossQueues) {
  const auto other = device.create_queue();
  const auto first = device.create_buffer(counting(100));
  const auto second = device.create_buffer(400);
  const auto filled = other.submit([&] {
    delay(other);
    other.fill(first, 7U);
  });
  queue.submit({filled}, [&] { queue.copy(first, second); });
  EXPECT_EQ(contents(second), std::vector<std::uint32_t>(100, 7));
  EXPECT_TRUE(filled.is_complete());
}

TEST_P(Events, AMarkerHoldsBackLaterCommands) {
  const auto other = device.create_queue();
  const auto buffer = device.create_buffer(counting(1));
  delay(other);
  other.fill(buffer, 9U);
  queue.marker({other.marker()});
  EXPECT_EQ(contents(buffer), counting(1, 9));
}

TEST_P(Events, PollingAloneSeesWorkEnd) {
  const auto done = queue.submit([&] { delay(queue); });
  const auto deadline = Clock::now() + 60s;
  while (!done.is_complete()) {
    ASSERT_LT(Clock::now(), deadline);
  }
  EXPECT_TRUE(done.wait_for(0s));
}

TEST_P(Events, AWaitCanTimeOut) {
  const auto times_out = [&](int delays) {
    const auto done = queue.submit([&] { delay(queue, delays); });
    const bool has_timed_out = !done.wait_for(1ms);
    EXPECT_TRUE(done.wait_for(std::chrono::nanoseconds::max()));
    return has_timed_out;
  };
  // On a busy machine, the work may end while this thread waits for a core.
  EXPECT_TRUE(times_out(10) || times_out(50) || times_out(125));
}

TEST_P(Events, TimesShareOneClockAndSpanNestedWork) {
  const auto timed = device.create_queue({.profiling = true});
  const auto other = device.create_queue({.profiling = true});
  Event inner;
  const auto start = Clock::now();
  const auto outer = timed.submit([&] {
    delay(timed);
    inner = timed.submit([&] { delay(timed); });
  });
  const auto later = other.submit({outer}, [&] { delay(other); });
  later.wait();
  const auto wall = Clock::now() - start;

  constexpr auto resolution = 20us;
  EXPECT_GT(inner.duration(), 1ms);
  EXPECT_GT(outer.duration(), inner.duration() + 1ms);
  EXPECT_LT(outer.duration(), wall);
  EXPECT_LE(inner.times().end, outer.times().end + resolution);
  EXPECT_LE(outer.times().end, later.times().start + resolution);
}

TEST_P(Events, QueueTimesComeBeforeTheStartOnTheSameClock) {
  const auto timed = device.create_queue({.profiling = true});
  const auto buffer = device.create_buffer(4);
  const auto begin = Clock::now();
  const auto first = timed.submit([&] { timed.fill(buffer, 1); });
  std::this_thread::sleep_for(5ms);
  const auto second = timed.submit([&] { timed.fill(buffer, 2); });
  const auto [queued, submitted] = first.queue_times();
  EXPECT_GE(queued, 0ns);
  EXPECT_LE(queued, submitted);
  EXPECT_LE(submitted, first.times().start);
  EXPECT_LT(first.times().start - queued, Clock::now() - begin + 100ms);
  EXPECT_GT(second.queue_times().queued - queued, 1ms);
  GPX_EXPECT_REFUSED(queue.marker().queue_times(), "profiling");

  const auto shows_wait = [&](int delays) {
    delay(timed, delays);
    const auto filled = timed.submit([&] { timed.fill(buffer, 1); });
    return filled.times().start - filled.queue_times().queued > 1ms;
  };
  EXPECT_TRUE(shows_wait(2) || shows_wait(25) || shows_wait(125));
}

TEST_P(Events, OfSeveralDevicesCanBeWaitedForTogether) {
  const auto foreign = open_device(GetParam().selector).create_queue().marker();
  const auto slow = queue.submit([&] { delay(queue); });
  GPX_EXPECT_REFUSED(wait_for_all({slow, Event{}}), "event is empty");
  wait_for_all({});
  wait_for_all({foreign, slow});
  EXPECT_TRUE(foreign.is_complete());
  EXPECT_TRUE(slow.is_complete());
}

TEST_P(Events, TimesNeedAProfilingQueue) {
  GPX_EXPECT_REFUSED(queue.marker().times(), "profiling");
  EXPECT_GE(device.create_queue({.profiling = true}).marker().duration(), 0ns);
}

TEST_P(Events, OutliveTheirQueue) {
  const auto buffer = device.create_buffer(4);
  Event filled;
  {
    const auto brief = device.create_queue({.profiling = true});
    filled = brief.submit([&] { brief.fill(buffer, 5U); });
    brief.finish();
  }
  // This one may take the memory that the other has left.
  const auto successor = device.create_queue();
  successor.marker({filled}).wait();
  filled.wait();
  EXPECT_TRUE(filled.is_complete());
  EXPECT_GE(filled.duration(), 0ns);
  EXPECT_EQ(contents(buffer), counting(1, 5));
}

TEST_P(Events, AnErrorInsideSubmitLeavesTheQueueUsable) {
  const auto buffer = device.create_buffer(4);
  GPX_EXPECT_REFUSED(queue.submit([&] { queue.write(buffer, counting(2)); }), "does not fit");
  queue.fill(buffer, 3U);
  EXPECT_EQ(contents(buffer), counting(1, 3));
}

}  // namespace
}  // namespace gpx::test
