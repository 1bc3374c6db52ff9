#include <thread>

#include "tests/icd/support/driver_test.hpp"

namespace gpx::test {
namespace {

class UserEvents : public DriverTest {
 protected:
  Memory buffer = make_buffer(context, {0});
  Event gate = make_user_event(context);
  Queue second = make_queue(context, device);
};

TEST_F(UserEvents, DescribeThemselvesAndAreSetOnce) {
  EXPECT_EQ(query(gate, CL_EVENT_COMMAND_TYPE).as<cl_int>(), CL_COMMAND_USER);
  EXPECT_EQ(query(gate, CL_EVENT_REFERENCE_COUNT).as<cl_uint>(), 1U);
  expect_null(query(gate, CL_EVENT_COMMAND_QUEUE).as<cl_command_queue>());
  EXPECT_EQ(status_of(gate), CL_SUBMITTED);
  expect_code(CL_INVALID_VALUE, clSetUserEventStatus(gate, CL_RUNNING));
  check(clSetUserEventStatus(gate, CL_COMPLETE));
  EXPECT_EQ(status_of(gate), CL_COMPLETE);
  expect_code(CL_INVALID_OPERATION, clSetUserEventStatus(gate, CL_COMPLETE));
  expect_code(CL_INVALID_EVENT, clSetUserEventStatus(marker(queue), CL_COMPLETE));
}

TEST_F(UserEvents, HeldCommandsKeepTheArgumentsThatTheyWereGiven) {
  auto other = make_buffer(context, {0});
  auto fold = kernel("fold", buffer, 1U);
  cl_uint pattern = 4;
  check(clEnqueueFillBuffer(queue, buffer, &pattern, 4, 0, 4, 1, gate.address(), nullptr));
  pattern = 0;
  launch(queue, fold, 1);
  set_argument(fold, 1, 2U);
  launch(queue, fold, 1);
  set_argument(fold, 0, other);
  launch(queue, fold, 1);
  check(clEnqueueCopyBuffer(queue, buffer, other, 0, 0, 4, 0, nullptr, nullptr));
  fold.reset();
  buffer.reset();
  check(clSetUserEventStatus(gate, CL_COMPLETE));
  EXPECT_EQ(contents(queue, other), Values{(4 * 3 + 1) * 3 + 2});
}

TEST_F(UserEvents, AHeldWriteReadsHostMemoryWhenItRuns) {
  cl_uint value = 1;
  check(clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, 4, &value, 1, gate.address(), nullptr));
  value = 2;
  check(clSetUserEventStatus(gate, CL_COMPLETE));
  EXPECT_EQ(contents(queue, buffer), Values{2});
}

TEST_F(UserEvents, OtherQueuesGoOn) {
  const auto held = launch(queue, kernel("fold", buffer, 1U), 1, {gate});
  check(clFlush(queue));
  launch(second, kernel("fold", buffer, 2U), 1);
  check(clFinish(second));
  // Freeing device memory waits for every stream on some runtimes.
  make_buffer(context, Values(1 << 20)).reset();
  EXPECT_EQ(contents(second, buffer), Values{2});
  EXPECT_GE(status_of(held), CL_SUBMITTED);
  check(clSetUserEventStatus(gate, CL_COMPLETE));
  EXPECT_EQ(contents(queue, buffer), Values{7});
}

TEST_F(UserEvents, EarlierCommandsOfTheSameQueueGoOn) {
  const auto add = kernel("add", buffer, 1U);
  const auto earlier = launch(queue, add, 1);
  launch(queue, add, 1, {gate});
  wait_for(earlier);
  EXPECT_EQ(contents(second, buffer), Values{1});
  check(clSetUserEventStatus(gate, CL_COMPLETE));
  EXPECT_EQ(contents(queue, buffer), Values{2});
}

TEST_F(UserEvents, CommandsKeepTheirOrderWhicheverEventIsSetFirst) {
  const auto later_gate = make_user_event(context);
  launch(queue, kernel("fold", buffer, 1U), 1, {gate});
  const auto last = launch(queue, kernel("fold", buffer, 2U), 1, {later_gate, later_gate});
  check(clSetUserEventStatus(later_gate, CL_COMPLETE));
  pause_briefly();
  EXPECT_GE(status_of(last), CL_SUBMITTED);
  check(clSetUserEventStatus(gate, CL_COMPLETE));
  EXPECT_EQ(contents(queue, buffer), Values{5});
}

TEST_F(UserEvents, BlockingCallsWaitForAnotherThreadToSetThem) {
  const auto held = launch(queue, kernel("add", buffer, 1U), 1, {gate});
  const std::jthread finisher{[&] {
    expect_code(CL_SUCCESS, clFinish(queue));
    EXPECT_EQ(status_of(held), CL_COMPLETE);
  }};
  const std::jthread waiter{[&] { expect_code(CL_SUCCESS, clWaitForEvents(1, gate.address())); }};
  const std::jthread setter{[&] {
    pause_briefly();
    expect_code(CL_SUCCESS, clSetUserEventStatus(gate, CL_COMPLETE));
  }};
  EXPECT_EQ(contents(queue, buffer), Values{1});
}

TEST_F(UserEvents, ANegativeStatusFailsWhatDependsOnIt) {
  const auto add = kernel("add", buffer, 1U);
  const auto direct = launch(queue, add, 1, {gate});
  const auto indirect = launch(second, add, 1, {direct});
  check(clSetUserEventStatus(gate, -1234));
  EXPECT_EQ(status_of(gate), -1234);
  for (auto* const event : Events{gate, direct, indirect}) {
    expect_code(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, clWaitForEvents(1, &event));
    EXPECT_LT(status_of(event), 0);
  }
  cl_uint value = 9;
  expect_code(
      CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST,
      clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 4, &value, 1, gate.address(), nullptr));
  EXPECT_EQ(value, 9U);
  EXPECT_EQ(contents(make_queue(context, device), buffer), Values{0});
}

/// Long enough to overflow the stack of a driver that starts, fails or frees them by recursion.
class HeldChains : public UserEvents {
 protected:
  HeldChains() {
    const auto fold = kernel("fold", buffer);
    last = marker(second, {gate});
    for (cl_uint link = 0; link < 10'000; ++link) {
      set_argument(fold, 1, link);
      last = launch(link % 2 == 0 ? queue : second, fold, 1, {last});
      expected = expected * 3 + link;
    }
  }

  Event last;
  cl_uint expected = 0;
};

TEST_F(HeldChains, RunInOrderAcrossTwoQueues) {
  check(clSetUserEventStatus(gate, CL_COMPLETE));
  wait_for(last);
  EXPECT_EQ(contents(queue, buffer), Values{expected});
}

TEST_F(HeldChains, FailToTheirEnd) {
  check(clSetUserEventStatus(gate, -1));
  expect_code(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, clWaitForEvents(1, last.address()));
  EXPECT_EQ(contents(make_queue(context, device), buffer), Values{0});
}

}  // namespace
}  // namespace gpx::test
