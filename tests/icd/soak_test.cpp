#include <malloc.h>

#include <cstdlib>
#include <iostream>

#include "tests/icd/support/driver_test.hpp"

namespace gpx::test {
namespace {

class Soak : public DriverTest {
 protected:
  /// GPX_TEST_LAUNCHES asks for a longer run than CI has time for.
  static cl_uint launches() {
    const char* asked = std::getenv("GPX_TEST_LAUNCHES");
    return asked != nullptr ? static_cast<cl_uint>(std::stoul(asked)) : 20'000;
  }

  /// What the allocator has handed out, which unlike the resident size does not depend on its
  /// reuse.
  static std::size_t heap_bytes() {
    const auto heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
  }

  /// Returns the number of steps taken: a few more than `steps`, to let pools and caches fill.
  static cl_uint expect_flat(cl_uint steps, const std::function<void(cl_uint)>& step) {
    const cl_uint warm_up = 3000;
    cl_uint done = 0;
    const auto heap_after = [&](cl_uint count) {
      while (done < count) {
        step(++done);
      }
      pause_briefly();
      return heap_bytes();
    };
    const auto before = heap_after(warm_up);
    const auto middle = heap_after(warm_up + steps / 2);
    const auto after = heap_after(warm_up + steps);
    if (after == 0) {
      std::cout << "A sanitizer's allocator gives no figures, so only the results are checked.\n";
      return done;
    }
    std::cout << steps << " steps took the heap from " << before << " to " << after << " bytes\n";
    // The smallest leak takes 32 bytes a step in both halves. A runtime's pools grow too, but less:
    // ROCm's by about 10 bytes a step, until they hold 1 MB.
    const auto allowed = std::size_t{24} * (steps / 2);
    EXPECT_TRUE(middle < before + allowed || after < middle + allowed) << middle << " halfway";
    EXPECT_LT(after, before + (2 << 20));
    return done;
  }

  Memory sum = make_buffer(context, {0});
  Kernel add = kernel("add", sum, 1U);
};

// No call but clWaitForEvents gives the driver an occasion to tidy up.
TEST_F(Soak, LaunchesWithEventsLeaveMemoryFlat) {
  const auto timed = make_queue(context, device, CL_QUEUE_PROFILING_ENABLE);
  auto last = marker(timed);
  const auto steps = expect_flat(launches(), [&](cl_uint step) {
    last = launch(timed, add, 1, {last});
    if (step % 500 == 0) {
      wait_for(last);
    }
  });
  EXPECT_EQ(contents(timed, sum), Values{steps});
}

TEST_F(Soak, HeldCommandsCallbacksAndBriefObjectsLeaveMemoryFlat) {
  const auto steps = expect_flat(launches() / 2, [&](cl_uint step) {
    const auto gate = make_user_event(context);
    const auto brief = make_sub_buffer(sum, 0, 1);
    const auto event = launch(queue, kernel("add", brief, 1U), 1, {gate});
    check(clSetEventCallback(event, CL_COMPLETE, [](cl_event, cl_int, void*) {}, nullptr));
    check(clSetUserEventStatus(gate, CL_COMPLETE));
    if (step % 100 == 0) {
      check(clFinish(queue));
    }
  });
  EXPECT_EQ(contents(queue, sum), Values{steps});
}

}  // namespace
}  // namespace gpx::test
