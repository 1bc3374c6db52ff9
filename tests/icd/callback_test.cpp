#include <algorithm>
#include <atomic>
#include <memory>
#include <mutex>

#include "tests/icd/support/driver_test.hpp"

namespace gpx::test {
namespace {

class Callbacks : public DriverTest {
 protected:
  using Numbers = std::vector<cl_int>;
  using Action = std::function<void(cl_int)>;

  static void on_status(cl_event event, cl_int status, Action action) {
    check(clSetEventCallback(
        event, status, [](cl_event, cl_int reached, void* data) { run(data, reached); },
        keep(std::move(action))));
  }
  static void on_destruction(cl_mem memory, Action action) {
    check(clSetMemObjectDestructorCallback(
        memory, [](cl_mem, void* data) { run(data, 0); }, keep(std::move(action))));
  }
  static void on_destruction(cl_context dying, Action action) {
    check(clSetContextDestructorCallback(
        dying, [](cl_context, void* data) { run(data, 0); }, keep(std::move(action))));
  }

  void note(cl_int number) {
    const std::scoped_lock lock{mutex_};
    notes_.push_back(number);
  }
  /// Notes the status plus `number`.
  Action noting(cl_int number = 0) {
    return [this, number](cl_int status) { note(status + number); };
  }
  /// Waits until there are `count` notes, and then for any that should not come.
  Numbers notes(std::size_t count) {
    eventually([&] {
      const std::scoped_lock lock{mutex_};
      return notes_.size() >= count;
    });
    pause_briefly();
    const std::scoped_lock lock{mutex_};
    return notes_;
  }

  Memory buffer = make_buffer(context, {0});
  Kernel add = kernel("add", buffer, 1U);
  Event gate = make_user_event(context);

 private:
  /// The callback owns its action, which may outlast the test by a moment.
  static void* keep(Action action) { return new Action{std::move(action)}; }
  static void run(void* data, cl_int status) {
    const std::unique_ptr<Action> action{static_cast<Action*>(data)};
    (*action)(status);
  }

  std::mutex mutex_;
  Numbers notes_;
};

TEST_F(Callbacks, ComeOnceForEachStatusWithNobodyWaiting) {
  auto event = launch(queue, add, 1, {gate});
  on_status(event, CL_COMPLETE, noting());
  on_status(event, CL_COMPLETE, noting());
  on_status(event, CL_RUNNING, noting());
  EXPECT_EQ(notes(0), Numbers{});
  on_status(event, CL_SUBMITTED, noting());
  event.reset();
  check(clSetUserEventStatus(gate, CL_COMPLETE));
  check(clFlush(queue));
  auto seen = notes(4);
  std::ranges::sort(seen);
  EXPECT_EQ(seen, (Numbers{CL_COMPLETE, CL_COMPLETE, CL_RUNNING, CL_SUBMITTED}));
}

TEST_F(Callbacks, ComeForAStatusThatHasPassed) {
  const auto event = launch(queue, add, 1);
  wait_for(event);
  on_status(event, CL_SUBMITTED, noting());
  EXPECT_EQ(notes(1), Numbers{CL_SUBMITTED});
}

TEST_F(Callbacks, AreToldOfFailure) {
  on_status(gate, CL_COMPLETE, noting());
  on_status(launch(queue, add, 1, {gate}), CL_COMPLETE, noting());
  check(clSetUserEventStatus(gate, -5));
  const auto seen = notes(2);
  ASSERT_EQ(seen.size(), 2U);
  EXPECT_LT(std::ranges::max(seen), 0);
}

TEST_F(Callbacks, SeeTheDataOfTheirRead) {
  cl_int value = 0;
  launch(queue, add, 1);
  Event read;
  check(clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, 4, &value, 0, nullptr, read.out()));
  on_status(read, CL_COMPLETE, [&](cl_int) {
    EXPECT_EQ(status_of(read), CL_COMPLETE);
    note(value);
  });
  check(clFlush(queue));
  EXPECT_EQ(notes(1), Numbers{1});
}

TEST_F(Callbacks, OfOneQueueDoNotWaitForAHeldOne) {
  on_status(launch(queue, add, 1, {gate}), CL_COMPLETE, noting(2));
  const auto second = make_queue(context, device);
  on_status(launch(second, add, 1), CL_COMPLETE, noting(1));
  check(clFlush(second));
  EXPECT_EQ(notes(1), Numbers{1});
  check(clSetUserEventStatus(gate, CL_COMPLETE));
  check(clFinish(queue));
  EXPECT_EQ(notes(2), (Numbers{1, 2}));
}

TEST_F(Callbacks, MaySetTheEventThatTheirQueueWaitsFor) {
  const auto start = make_user_event(context);
  on_status(launch(queue, add, 1, {start}), CL_COMPLETE,
            [&](cl_int) { note(clSetUserEventStatus(gate, CL_COMPLETE)); });
  launch(queue, add, 1, {gate});
  check(clSetUserEventStatus(start, CL_COMPLETE));
  EXPECT_EQ(contents(queue, buffer), Values{2});
  EXPECT_EQ(notes(1), Numbers{CL_SUCCESS});
}

TEST_F(Callbacks, MayEnqueueTheNextStep) {
  std::atomic<int> steps = 0;
  Action step = [&](cl_int) {
    if (++steps > 100) {
      note(0);
      return;
    }
    make_buffer(context, {0}).reset();
    auto* const same_queue = queue.get();
    // Once the next callback is set, the test may end at any time.
    const auto event = launch(same_queue, add, 1);
    check(clFlush(same_queue));
    on_status(event, CL_COMPLETE, step);
  };
  step(0);
  ASSERT_EQ(notes(1).size(), 1U);
  EXPECT_EQ(contents(queue, buffer), Values{100});
}

TEST_F(Callbacks, MayReleaseTheLastOfEverything) {
  auto own = make_context({device});
  auto own_queue = make_queue(own, device);
  auto own_buffer = make_buffer(own, {0});
  auto start = make_user_event(own);
  on_destruction(own, noting(7));
  Event filled;
  check(clEnqueueFillBuffer(own_queue, own_buffer, "four", 4, 0, 4, 1, start.address(),
                            filled.out()));
  check(clFlush(own_queue));
  on_status(filled, CL_COMPLETE, [&](cl_int) {
    filled.reset();
    own_buffer.reset();
    own_queue.reset();
    own.reset();
    note(7);
  });
  check(clSetUserEventStatus(start, CL_COMPLETE));
  start.reset();
  EXPECT_EQ(notes(2), (Numbers{7, 7}));
}

TEST_F(Callbacks, OfMemoryComeInReverseAfterItsLastUse) {
  auto parent = make_buffer(context, {1});
  auto part = make_sub_buffer(parent, 0, 1);
  on_destruction(parent, noting(3));
  on_destruction(parent, noting(2));
  on_destruction(part, noting(1));
  check(clEnqueueCopyBuffer(queue, part, buffer, 0, 0, 4, 1, gate.address(), nullptr));
  parent.reset();
  part.reset();
  EXPECT_EQ(notes(0), Numbers{});
  check(clSetUserEventStatus(gate, CL_COMPLETE));
  check(clFinish(queue));
  EXPECT_EQ(notes(3), (Numbers{1, 2, 3}));
}

// The callback is where a program frees the memory that it lent.
TEST_F(Callbacks, OfMemoryWaitForARunningKernel) {
  cl_uint lent = 3;
  Memory borrowed{clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 4, &lent, Gives{})};
  const auto running = launch(queue, kernel("spin", borrowed, 20'000U), 1);
  on_destruction(borrowed, [&](cl_int) {
    lent = 77;
    note(0);
  });
  borrowed.reset();
  wait_for(running);
  ASSERT_EQ(notes(1).size(), 1U);
  EXPECT_EQ(lent, 77U);
}

TEST_F(Callbacks, OfMemoryMayReleaseOtherMemory) {
  auto first = make_buffer(context, {0});
  auto second = make_buffer(context, {0});
  on_destruction(second, noting(2));
  on_destruction(first, [&](cl_int) {
    second.reset();
    note(2);
  });
  check(clEnqueueCopyBuffer(queue, first, buffer, 0, 0, 4, 0, nullptr, nullptr));
  first.reset();
  check(clFinish(queue));
  EXPECT_EQ(notes(2), (Numbers{2, 2}));
}

TEST_F(Callbacks, OfAContextComeInReverseAfterItsLastObject) {
  auto own = make_context({device});
  auto last = make_buffer(own, {0});
  on_destruction(own, noting(3));
  on_destruction(own, noting(2));
  on_destruction(last, noting(1));
  own.reset();
  EXPECT_EQ(notes(0), Numbers{});
  last.reset();
  EXPECT_EQ(notes(3), (Numbers{1, 2, 3}));
}

TEST_F(Callbacks, RefuseBadArguments) {
  expect_code(CL_INVALID_VALUE, clSetEventCallback(gate, CL_COMPLETE, nullptr, nullptr));
  expect_code(CL_INVALID_VALUE,
              clSetEventCallback(gate, CL_QUEUED, [](cl_event, cl_int, void*) {}, nullptr));
  expect_code(CL_INVALID_VALUE, clSetMemObjectDestructorCallback(buffer, nullptr, nullptr));
  expect_code(CL_INVALID_VALUE, clSetContextDestructorCallback(context, nullptr, nullptr));
}

}  // namespace
}  // namespace gpx::test
