#include <atomic>
#include <thread>

#include "tests/icd/support/driver_test.hpp"

namespace gpx::test {
namespace {

class Threads : public DriverTest {
 protected:
  static constexpr cl_uint count = 6;
  static constexpr cl_uint rounds = 50;

  static void together(const std::function<void(cl_uint)>& work) {
    std::vector<std::jthread> threads;
    threads.reserve(count);
    for (cl_uint index = 0; index < count; ++index) {
      threads.emplace_back([&work, index] { EXPECT_NO_THROW(work(index)); });
    }
  }
};

TEST_F(Threads, EachHasAQueueAndObjectsOfItsOwn) {
  together([&](cl_uint index) {
    const auto own = make_queue(context, device, index % 2 == 0 ? CL_QUEUE_PROFILING_ENABLE : 0);
    for (cl_uint round = 0; round < rounds; ++round) {
      const auto buffer = make_buffer(context, counting(16, round));
      launch(own, kernel("add", buffer, index), 16);
      ASSERT_EQ(contents(own, buffer), counting(16, round + index));
    }
  });
}

TEST_F(Threads, AllShareOneQueueKernelAndBuffer) {
  const auto sum = make_buffer(context, {0});
  const auto add = kernel("add", sum, 1U);
  std::atomic<cl_uint> calls = 0;
  together([&](cl_uint index) {
    for (cl_uint round = 0; round < rounds; ++round) {
      const auto event = launch(queue, add, 1);
      check(clSetEventCallback(
          event, CL_COMPLETE,
          [](cl_event, cl_int, void* counter) { ++*static_cast<std::atomic<cl_uint>*>(counter); },
          &calls));
      if (index % 3 == 0) {
        wait_for(event);
      } else if (index % 3 == 1) {
        check(clFinish(queue));
      }
    }
  });
  EXPECT_EQ(contents(queue, sum), Values{count * rounds});
  EXPECT_TRUE(eventually([&] { return calls == count * rounds; })) << calls;
}

TEST_F(Threads, SetEventsWhileOthersEnqueueBehindThem) {
  const auto sum = make_buffer(context, {0});
  const auto add = kernel("add", sum, 1U);
  std::vector<Event> gates(rounds);
  for (auto& gate : gates) {
    gate = make_user_event(context);
  }
  together([&](cl_uint index) {
    const auto own = make_queue(context, device);
    for (const auto& gate : gates) {
      if (index == count - 1) {
        check(clSetUserEventStatus(gate, CL_COMPLETE));
        std::this_thread::yield();
      } else {
        const auto passed = marker(own, {gate});
        check(clFlush(own));
        launch(queue, add, 1, {passed});
      }
    }
  });
  EXPECT_EQ(contents(queue, sum), Values{(count - 1) * rounds});
}

TEST_F(Threads, MapTheirOwnPartsOfOneBuffer) {
  const auto buffer = make_buffer(context, Values(count));
  together([&](cl_uint index) {
    for (cl_uint round = 0; round < rounds; ++round) {
      auto* const mapped = static_cast<cl_uint*>(
          clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                             sizeof(cl_uint) * index, 4, 0, nullptr, nullptr, Gives{}));
      ASSERT_NE(mapped, nullptr);
      ++*mapped;
      check(clEnqueueUnmapMemObject(queue, buffer, mapped, 0, nullptr, nullptr));
    }
  });
  EXPECT_EQ(contents(queue, buffer), Values(count, rounds));
}

TEST_F(Threads, CountReferencesExactly) {
  const auto buffer = make_buffer(context, {0});
  together([&](cl_uint) {
    for (int round = 0; round < 2000; ++round) {
      check(clRetainMemObject(buffer));
      check(clReleaseMemObject(buffer));
    }
  });
  EXPECT_EQ(query(buffer, CL_MEM_REFERENCE_COUNT).as<cl_uint>(), 1U);
}

TEST_F(Threads, BuildAtOnceInContextsOfTheirOwn) {
  together([&](cl_uint index) {
    const auto own = make_context({device});
    const auto program =
        build_program(own, "kernel void k(global uint* out) { *out = VALUE; }", "-D VALUE=7");
    const auto buffer = make_buffer(own, {0, index});
    const auto own_queue = make_queue(own, device);
    launch(own_queue, make_kernel(program, "k", buffer), 1);
    EXPECT_EQ(contents(own_queue, buffer), (Values{7, index}));
  });
}

}  // namespace
}  // namespace gpx::test
