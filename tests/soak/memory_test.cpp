#include <malloc.h>

#include <iostream>

#include "tests/support/device_test.hpp"
#include "tests/support/live_objects.hpp"

namespace gpx::test {
namespace {

/// What the allocator has handed out, which unlike the resident size does not depend on its reuse.
std::size_t heap_bytes() {
  const auto heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

class Soak : public DeviceTest {
 protected:
  /// Of `steps`, the first tenth lets pools and caches fill.
  void expect_flat(std::uint32_t steps, const std::function<void()>& step) const {
    const auto run = [&](std::uint32_t count) {
      for (std::uint32_t done = 1; done <= count; ++done) {
        step();
        // The runtime's backlog is no leak.
        if (done % 1000 == 0) {
          queue.finish();
        }
      }
    };
    run(steps / 10);
    const auto objects = live_objects();
    const auto heap = heap_bytes();
    run(steps);
    EXPECT_LE(live_objects_on_the_way_to(objects), objects);
    std::cout << steps << " steps took the heap from " << heap << " to " << heap_bytes()
              << " bytes\n";
    // The smallest leak, of one 32-byte block a step, would be three times as much or more.
    EXPECT_LT(heap_bytes(), heap + (1 << 20));
  }

  Kernel increment =
      kernel("KERNEL void k(GLOBAL unsigned* sum, GLOBAL unsigned* x) { *sum += *x; }");
  Buffer sum = device.create_buffer(counting(1, 0));
};
GPX_ON_EVERY_TARGET(Soak);

TEST_P(Soak, AMillionLaunchesLeaveMemoryFlat) {
  const auto one = device.create_buffer(counting(1, 1));
  expect_flat(1'000'000, [&] { queue.launch(increment, {.global = 1}, sum, one); });
  EXPECT_EQ(contents(sum).at(0), 1'100'000U);
}

TEST_P(Soak, AHundredThousandBuffersAndEventsLeaveMemoryFlat) {
  expect_flat(100'000, [&] {
    const auto brief = device.create_buffer(256);
    queue.submit([&] {
      queue.fill(brief, 1U);
      queue.launch(increment, {.global = 1}, sum, brief);
    });
  });
  EXPECT_EQ(contents(sum).at(0), 110'000U);
}

}  // namespace
}  // namespace gpx::test
