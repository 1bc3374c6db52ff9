#include <algorithm>

#include "tests/icd/support/images.hpp"

namespace gpx::test {
namespace {

class CommandEvents : public DriverTest {
 protected:
  using Enqueue = std::function<cl_int(cl_uint, const cl_event*, cl_event*)>;

  /// One command of each type, but for its last three arguments.
  std::vector<std::pair<cl_int, Enqueue>> commands(cl_command_queue on) {
    using std::bind_front;
    constexpr std::size_t zero = 0;
    constexpr std::size_t four = 4;
    const cl_bool later = CL_FALSE;
    const Xyz start;
    const Xyz one{1, 1, 1};
    cl_mem a = buffer;
    cl_mem b = other;
    cl_mem picture = image;
    void* data = host.data();
    const auto map_buffer = [=, this](auto... events) {
      cl_int status = CL_SUCCESS;
      mapped = clEnqueueMapBuffer(on, a, later, CL_MAP_READ, 0, 4, events..., &status);
      return status;
    };
    const auto unmap = [=, this](auto... events) {
      return clEnqueueUnmapMemObject(on, a, mapped, events...);
    };
    const auto map_image = [=](auto... events) {
      cl_int status = CL_SUCCESS;
      std::size_t pitch = 0;
      clEnqueueMapImage(on, picture, later, CL_MAP_READ, start, one, &pitch, nullptr, events...,
                        &status);
      return status;
    };
    return {
        {CL_COMMAND_NDRANGE_KERNEL,
         bind_front(clEnqueueNDRangeKernel, on, add.get(), 1U, nullptr, one, nullptr)},
        {CL_COMMAND_READ_BUFFER, bind_front(clEnqueueReadBuffer, on, a, later, zero, four, data)},
        {CL_COMMAND_WRITE_BUFFER, bind_front(clEnqueueWriteBuffer, on, a, later, zero, four, data)},
        {CL_COMMAND_COPY_BUFFER, bind_front(clEnqueueCopyBuffer, on, a, b, zero, zero, four)},
        {CL_COMMAND_FILL_BUFFER,
         bind_front(clEnqueueFillBuffer, on, a, &host[4], four, zero, four)},
        {CL_COMMAND_READ_BUFFER_RECT, bind_front(clEnqueueReadBufferRect, on, a, later, start,
                                                 start, one, zero, zero, zero, zero, data)},
        {CL_COMMAND_WRITE_BUFFER_RECT, bind_front(clEnqueueWriteBufferRect, on, a, later, start,
                                                  start, one, zero, zero, zero, zero, data)},
        {CL_COMMAND_COPY_BUFFER_RECT,
         bind_front(clEnqueueCopyBufferRect, on, a, b, start, start, one, zero, zero, zero, zero)},
        {CL_COMMAND_MAP_BUFFER, map_buffer},
        {CL_COMMAND_UNMAP_MEM_OBJECT, unmap},
        {CL_COMMAND_READ_IMAGE,
         bind_front(clEnqueueReadImage, on, picture, later, start, one, zero, zero, data)},
        {CL_COMMAND_WRITE_IMAGE,
         bind_front(clEnqueueWriteImage, on, picture, later, start, one, zero, zero, data)},
        {CL_COMMAND_COPY_IMAGE,
         bind_front(clEnqueueCopyImage, on, picture, picture, start, Xyz{1}, one)},
        {CL_COMMAND_FILL_IMAGE, bind_front(clEnqueueFillImage, on, picture, &host[4], start, one)},
        {CL_COMMAND_COPY_IMAGE_TO_BUFFER,
         bind_front(clEnqueueCopyImageToBuffer, on, picture, a, start, one, zero)},
        {CL_COMMAND_COPY_BUFFER_TO_IMAGE,
         bind_front(clEnqueueCopyBufferToImage, on, a, picture, zero, start, one)},
        {CL_COMMAND_MAP_IMAGE, map_image},
        {CL_COMMAND_MIGRATE_MEM_OBJECTS,
         bind_front(clEnqueueMigrateMemObjects, on, 1U, buffer.address(), zero)},
        {CL_COMMAND_MARKER, bind_front(clEnqueueMarkerWithWaitList, on)},
        {CL_COMMAND_BARRIER, bind_front(clEnqueueBarrierWithWaitList, on)}};
  }

  /// When the command was queued, submitted, started, ended and completed.
  static std::vector<cl_ulong> times_of(cl_event event) {
    std::vector<cl_ulong> times;
    for (const cl_uint name : counting(5, CL_PROFILING_COMMAND_QUEUED)) {
      times.push_back(query_profile(event, name).as<cl_ulong>());
    }
    return times;
  }

  Values host = Values(8);
  Memory buffer = make_buffer(context, {0});
  Memory other = make_buffer(context, {0});
  Memory image = make_image_2d(context, 2, Values(4));
  Kernel add = kernel("add", buffer, 1U);
  Queue timed = make_queue(context, device, CL_QUEUE_PROFILING_ENABLE);
  void* mapped = nullptr;
};

TEST_F(CommandEvents, EachCommandWaitsForItsListAndDescribesItself) {
  for (const auto& [type, enqueue] : commands(queue)) {
    SCOPED_TRACE(::testing::Message{} << "command 0x" << std::hex << type);
    const auto gate = make_user_event(context);
    Event event;
    check(enqueue(1, gate.address(), event.out()));
    check(clFlush(queue));
    EXPECT_EQ(query(event, CL_EVENT_COMMAND_TYPE).as<cl_int>(), type);
    EXPECT_EQ(query(event, CL_EVENT_COMMAND_QUEUE).as<cl_command_queue>(), queue.get());
    EXPECT_EQ(query(event, CL_EVENT_CONTEXT).as<cl_context>(), context);
    EXPECT_GE(status_of(event), CL_SUBMITTED);
    check(clSetUserEventStatus(gate, CL_COMPLETE));
    wait_for(event);
    EXPECT_EQ(status_of(event), CL_COMPLETE);
  }
}

TEST_F(CommandEvents, EachCommandRefusesABadListAndGivesNoEvent) {
  const auto elsewhere = make_context({device});
  const auto foreign = make_user_event(elsewhere);
  const auto done = marker(queue);
  cl_event null = nullptr;
  for (const auto& [type, enqueue] : commands(queue)) {
    SCOPED_TRACE(::testing::Message{} << "command 0x" << std::hex << type);
    if (type == CL_COMMAND_UNMAP_MEM_OBJECT) {
      mapped = clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ, 0, 4, 0, nullptr, nullptr,
                                  Gives{});
    }
    Event event;
    expect_code(CL_INVALID_EVENT_WAIT_LIST, enqueue(1, nullptr, event.out()));
    expect_code(CL_INVALID_EVENT_WAIT_LIST, enqueue(0, done.address(), event.out()));
    expect_code(CL_INVALID_EVENT_WAIT_LIST, enqueue(1, &null, event.out()));
    expect_code(CL_INVALID_CONTEXT, enqueue(1, foreign.address(), event.out()));
    expect_null(event);
  }
  expect_code(CL_INVALID_VALUE, clWaitForEvents(0, done.address()));
  expect_code(CL_INVALID_CONTEXT, clWaitForEvents(2, Events{done, foreign}.data()));
  expect_code(CL_INVALID_VALUE, clEnqueueMarker(queue, nullptr));
}

TEST_F(CommandEvents, TimesAreInOrderWithinAndBetweenCommands) {
  std::vector<Event> events;
  for (const auto& [type, enqueue] : commands(timed)) {
    check(enqueue(0, nullptr, events.emplace_back().out()));
  }
  check(clFinish(timed));
  cl_ulong previous_end = 0;
  for (const auto& event : events) {
    SCOPED_TRACE(::testing::Message{} << "command 0x" << std::hex
                                      << query(event, CL_EVENT_COMMAND_TYPE).as<cl_int>());
    const auto times = times_of(event);
    EXPECT_GT(times[0], 0U);
    EXPECT_TRUE(std::ranges::is_sorted(times)) << ::testing::PrintToString(times);
    EXPECT_GE(times[2], previous_end);
    EXPECT_EQ(times_of(event), times);
    previous_end = times[3];
  }
}

TEST_F(CommandEvents, TheTimeThatACommandIsHeldLiesBeforeItsStart) {
  const auto gate = make_user_event(context);
  const auto event = launch(timed, add, 1, {gate});
  expect_code(CL_PROFILING_INFO_NOT_AVAILABLE,
              query_profile(event, CL_PROFILING_COMMAND_END).status());
  pause_briefly();
  check(clSetUserEventStatus(gate, CL_COMPLETE));
  wait_for(event);
  const auto times = times_of(event);
  EXPECT_GT(times[2], times[0] + 20'000'000);
  EXPECT_LT(times[4], times[0] + 60'000'000'000);
  expect_code(CL_INVALID_VALUE, query_profile(event, CL_DEVICE_NAME).status());
  expect_code(CL_PROFILING_INFO_NOT_AVAILABLE,
              query_profile(gate, CL_PROFILING_COMMAND_END).status());
}

TEST_F(CommandEvents, AQueueWithoutProfilingGivesNoTimes) {
  const auto event = launch(queue, add, 1);
  wait_for(event);
  expect_code(CL_PROFILING_INFO_NOT_AVAILABLE,
              query_profile(event, CL_PROFILING_COMMAND_END).status());
}

TEST_F(CommandEvents, PollingAloneSeesAReadComplete) {
  launch(queue, add, 1);
  Event read;
  check(clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, 4, host.data(), 0, nullptr, read.out()));
  check(clFlush(queue));
  ASSERT_TRUE(eventually([&] { return status_of(read) == CL_COMPLETE; }));
  EXPECT_EQ(host[0], 1U);
}

TEST_F(CommandEvents, MarkersAndBarriersOrderTwoQueues) {
  const auto gate = make_user_event(context);
  launch(queue, kernel("fold", buffer, 1U), 1, {gate});
  Event first;
  check(clEnqueueMarker(queue, first.out()));
  check(clEnqueueBarrierWithWaitList(timed, 1, first.address(), nullptr));
  launch(timed, kernel("fold", buffer, 2U), 1);
  check(clEnqueueBarrier(timed));
  const auto second = marker(timed);
  check(clFlush(queue));
  check(clFlush(timed));
  pause_briefly();
  EXPECT_GT(status_of(second), CL_COMPLETE);

  check(clSetUserEventStatus(gate, CL_COMPLETE));
  check(clEnqueueWaitForEvents(queue, 1, second.address()));
  EXPECT_EQ(contents(queue, buffer), Values{5});
}

}  // namespace
}  // namespace gpx::test
