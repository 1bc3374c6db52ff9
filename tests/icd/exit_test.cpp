#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <thread>

#include "tests/icd/support/driver_test.hpp"

namespace gpx::test {
namespace {

/// Its objects are never released, as in a program that just ends.
struct Work {
  Work() { alarm(120); }

  void start(const Events& waits = {}) {
    for (int round = 0; round < 50; ++round) {
      const auto event = launch(queue, spin, 1, waits);
      check(clSetEventCallback(event, CL_COMPLETE, [](cl_event, cl_int, void*) {}, nullptr));
      check(clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, 4, &result, 0, nullptr, nullptr));
    }
    check(clFlush(queue));
  }

  Queue queue = make_queue(shared_context(), all_devices().front());
  Memory buffer = make_buffer(shared_context(), {3});
  Kernel spin = make_kernel(shared_program(), "spin", buffer, 2000U);
  Event gate = make_user_event(shared_context());
  cl_uint result = 0;
};

Work& lasting_work() {
  static auto* const work = new Work;
  return *work;
}

/// Runs `program` in a new process, which must then exit as asked and print nothing.
void expect_clean_exit(void (*program)()) {
  constexpr int status = 42;
  // Debian's ROCm 6.4 speaks up by itself if a stream is still alive.
  const auto* silence = "^(Warning: Resource leak detected by SharedSignalPool[^\n]*\n)?$";
  EXPECT_EXIT((program(), std::exit(::testing::Test::HasFailure() ? 1 : status)),
              ::testing::ExitedWithCode(status), silence);
}

TEST(Exit, WithWorkInFlightAndWorkHeld) {
  expect_clean_exit([] {
    // A runtime may compile at a kernel's first launch, and not survive an exit meanwhile.
    auto& work = lasting_work();
    wait_for(launch(work.queue, work.spin, 1));
    work.start();
    work.start({work.gate});
  });
}

TEST(Exit, WhileAThreadWaits) {
  expect_clean_exit([] {
    lasting_work().start({lasting_work().gate});
    std::thread{[] { clFinish(lasting_work().queue); }}.detach();
    pause_briefly();
  });
}

TEST(Exit, WithCallsFromAHandlerThatRunsAfterTheDriversOwn) {
  expect_clean_exit([] {
    // As a static object's destructor does. The calls may fail by then, but must not crash.
    const auto tidy_up = [] {
      auto& work = lasting_work();
      clEnqueueReadBuffer(work.queue, work.buffer, CL_TRUE, 0, 4, &work.result, 0, nullptr,
                          nullptr);
      clFinish(work.queue);
      delete &work;
    };
    ASSERT_EQ(std::atexit(tidy_up), 0);
    lasting_work().start();
    check(clFinish(lasting_work().queue));
  });
}

TEST(Exit, FromACallback) {
  expect_clean_exit([] {
    auto& work = lasting_work();
    const auto event = launch(work.queue, work.spin, 1, {work.gate});
    check(clSetEventCallback(
        event, CL_COMPLETE, [](cl_event, cl_int, void*) { std::exit(42); }, nullptr));
    check(clSetUserEventStatus(work.gate, CL_COMPLETE));
    check(clFlush(work.queue));
    pause();
  });
}

TEST(Fork, TheChildExitsAndTheParentsWorkGoesOn) {
  expect_clean_exit([] {
    auto& work = lasting_work();
    wait_for(launch(work.queue, work.spin, 1));
    work.start();
    work.start({work.gate});
    const pid_t child = fork();
    if (child == 0) {
      alarm(60);
      std::exit(7);
    }
    int status = 0;
    ASSERT_EQ(waitpid(child, &status, 0), child);
    EXPECT_TRUE(::testing::ExitedWithCode{7}(status)) << status;
    check(clSetUserEventStatus(work.gate, CL_COMPLETE));
    const auto last = contents(work.queue, work.buffer);
    EXPECT_EQ(last, Values{work.result});
  });
}

}  // namespace
}  // namespace gpx::test
