#include <sys/wait.h>
#include <unistd.h>

#include <future>

#include "tests/support/device_test.hpp"
#include "tests/support/expect_error.hpp"

namespace gpx::test {
namespace {

GPX_DEVICE_SUITE(Threads);

TEST_P(Threads, EightShareADeviceAQueueAndAKernel) {
  constexpr std::uint32_t rounds = 60;
  const auto add = kernel(R"(
    KERNEL void k(GLOBAL unsigned* own, GLOBAL unsigned* shared, unsigned amount) {
      own[ID(0)] += amount;
      ATOMIC_ADD(shared, amount);
    })");
  const auto total = device.create_buffer(counting(1));
  const auto work = [&](std::uint32_t amount) {
    auto own = device.create_buffer(counting(64));
    for (std::uint32_t round = 1; round <= rounds; ++round) {
      const auto launch = [&] { queue.launch(add, {.global = 64}, own, total, amount); };
      if (round % 10 == 0) {
        queue.replay(queue.record(launch));
      } else if (round % 10 == 1) {
        queue.submit(launch).wait();
      } else {
        launch();
      }
      if (round % 7 == 0) {
        const auto next = device.create_buffer(own.size());
        queue.copy(std::exchange(own, next), next);
        EXPECT_EQ(contents(own), counting(64, round * amount));
      }
    }
    EXPECT_EQ(contents(own), counting(64, rounds * amount));
  };
  std::array<std::future<void>, 8> threads;
  for (std::uint32_t index = 0; index < threads.size(); ++index) {
    threads.at(index) = std::async(std::launch::async, work, index + 1);
  }
  for (auto& thread : threads) {
    thread.get();
  }
  EXPECT_EQ(contents(total).front(), 36 * 64 * rounds);
}

TEST_P(Threads, AForkedChildGetsAnErrorInsteadOfAHang) {
  auto buffer = device.create_buffer(4);
  queue.fill(buffer, 1);
  const auto child = fork();
  if (child == 0) {
    const auto refused = throws(ErrorCategory::unsupported, [&] { queue.finish(); }, {"fork"});
    buffer = {};
    _exit(refused ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
  EXPECT_EQ(contents(buffer), counting(1, 1));
}

}  // namespace
}  // namespace gpx::test
