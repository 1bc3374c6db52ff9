#include <random>
#include <span>
#include <stdexcept>

#include "tests/icd/support/images.hpp"
#include "tests/icd/support/program_test.hpp"

namespace gpx::test {
namespace {

cl_context context_of_two() {
  if (all_devices().size() < 2) {
    throw std::runtime_error{"this needs two devices, as from gpx-exec --device hip,hip"};
  }
  static auto* const context =
      clCreateContext(nullptr, 2, all_devices().data(), nullptr, nullptr, Gives{});
  return context;
}

cl_program program_of_two() {
  static const auto* const program =
      new Program{build_program(context_of_two(), shared_source, "-cl-kernel-arg-info")};
  return *program;
}

class TwoDevices : public ::testing::Test {
 protected:
  static Kernel fold(cl_mem buffer, cl_uint amount) {
    return make_kernel(program_of_two(), "fold", buffer, amount);
  }

  cl_context context = context_of_two();
  Devices devices{all_devices()[0], all_devices()[1]};
  std::array<Queue, 2> queues{make_queue(context, devices[0]), make_queue(context, devices[1])};
};

TEST_F(TwoDevices, DataFollowsTheWorkByEventsAlone) {
  const auto buffer = make_buffer(context, Values(256));
  const auto gate = make_user_event(context);
  auto last = marker(queues[1], {gate});
  cl_uint expected = 0;
  for (cl_uint turn = 0; turn < 20; ++turn) {
    // The first half is held, and the second is not.
    if (turn == 10) {
      check(clSetUserEventStatus(gate, CL_COMPLETE));
    }
    last = launch(queues.at(turn % 2), fold(buffer, turn), 256, {last});
    check(clFlush(queues.at(turn % 2)));
    expected = expected * 3 + turn;
  }
  wait_for(last);
  EXPECT_EQ(contents(queues[0], buffer), Values(256, expected));
  EXPECT_EQ(contents(queues[1], buffer), Values(256, expected));
}

TEST_F(TwoDevices, APartialWriteKeepsWhatTheOtherDeviceWrote) {
  const auto buffer = make_buffer(context, Values(4));
  const cl_uint nine = 9;
  wait_for(launch(queues[0], fold(buffer, 1), 4));
  check(clEnqueueWriteBuffer(queues[1], buffer, CL_TRUE, 0, 4, &nine, 0, nullptr, nullptr));
  check(clEnqueueFillBuffer(queues[0], buffer, &nine, 4, 4, 4, 0, nullptr, nullptr));
  check(clFinish(queues[0]));
  EXPECT_EQ(contents(queues[1], buffer), (Values{9, 9, 1, 1}));
}

TEST_F(TwoDevices, BothWriteDisjointSubBuffersAtOnce) {
  const auto step = sub_buffer_step();
  const auto whole = make_buffer(context, Values(3 * step, 1));
  const std::array parts{make_sub_buffer(whole, 0, step), make_sub_buffer(whole, step, step)};
  for (int round = 0; round < 2; ++round) {
    launch(queues[0], fold(parts[0], 1), step);
    launch(queues[1], fold(parts[1], 2), step);
  }
  check(clFinish(queues[0]));
  check(clFinish(queues[1]));
  Values expected(step, 13);
  expected.resize(2 * step, 17);
  expected.resize(3 * step, 1);
  EXPECT_EQ(contents(queues[1], whole), expected);
  EXPECT_EQ(contents(queues[0], whole), expected);
}

TEST_F(TwoDevices, RandomCommandsOnOverlappingSubBuffersAgreeWithTheHost) {
  const auto step = sub_buffer_step();
  auto expected = counting(6 * step);
  const auto whole = make_buffer(context, expected);
  std::mt19937 random{1};
  auto last = marker(queues[0]);
  for (cl_uint turn = 0; turn < 300; ++turn) {
    const auto& queue = queues.at(random() % 2);
    const std::size_t first = random() % 4 * step;
    const std::size_t count = 1 + random() % (2 * step);
    const auto part = make_sub_buffer(whole, first, count);
    const auto values = std::span{expected}.subspan(first, count);
    check(clEnqueueBarrierWithWaitList(queue, 1, last.address(), nullptr));
    switch (random() % 8) {
      case 0:
        ASSERT_TRUE(std::ranges::equal(contents(queue, part), values)) << "turn " << turn;
        break;
      case 1:
        check(clEnqueueFillBuffer(queue, part, &turn, 4, 0, 4, 0, nullptr, nullptr));
        values[0] = turn;
        break;
      case 2:
        check(clEnqueueCopyBuffer(queue, part, whole, 0, 20 * step, 4, 0, nullptr, nullptr));
        expected[5 * step] = values[0];
        break;
      default:
        // The parent, too, is written between its parts.
        launch(queue, fold(first == 0 ? whole : part, turn), count);
        std::ranges::for_each(values, [&](cl_uint& value) { value = value * 3 + turn; });
    }
    last = marker(queue);
    check(clFlush(queue));
  }
  wait_for(last);
  EXPECT_EQ(contents(queues[0], whole), expected);
}

TEST_F(TwoDevices, AnImageOverABufferFollowsTheBuffer) {
  const auto buffer = make_buffer(context, Values(4));
  auto description = describe_image(CL_MEM_OBJECT_IMAGE1D_BUFFER, 4);
  description.buffer = buffer;
  const Memory image{clCreateImage(context, 0, &rgba_bytes, &description, nullptr, Gives{})};
  wait_for(launch(queues[0], fold(buffer, 5), 4));
  const cl_uint nine = 9;
  check(clEnqueueWriteImage(queues[1], image, CL_TRUE, Xyz{}, Xyz{1, 1, 1}, 0, 0, &nine, 0, nullptr,
                            nullptr));
  EXPECT_EQ(contents(queues[0], buffer), (Values{9, 5, 5, 5}));
}

TEST_F(TwoDevices, BothReadOneBufferAtOnce) {
  const auto input = make_buffer(context, counting(64), CL_MEM_READ_ONLY);
  const std::array outputs{make_buffer(context, Values(64)), make_buffer(context, Values(64))};
  const auto copy = make_kernel(program_of_two(), "copy", input, outputs[0]);
  const auto first = launch(queues[0], copy, 64);
  set_argument(copy, 1, outputs[1]);
  const auto second = launch(queues[1], copy, 64);
  check(clWaitForEvents(2, Events{first, second}.data()));
  EXPECT_EQ(contents(queues[1], outputs[0]), counting(64));
  EXPECT_EQ(contents(queues[0], outputs[1]), counting(64));
}

TEST_F(TwoDevices, AMapOnOneShowsAndFeedsTheOther) {
  cl_uint lent = 1;
  const Memory buffer{clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 4, &lent, Gives{})};
  wait_for(launch(queues[0], fold(buffer, 1), 1));
  void* mapped = clEnqueueMapBuffer(queues[1], buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, 4, 0,
                                    nullptr, nullptr, Gives{});
  EXPECT_EQ(lent, 4U);
  lent = 10;
  Event unmapped;
  check(clEnqueueUnmapMemObject(queues[1], buffer, mapped, 0, nullptr, unmapped.out()));
  check(clFlush(queues[1]));
  launch(queues[0], fold(buffer, 1), 1, {unmapped});
  EXPECT_EQ(contents(queues[0], buffer), Values{31});
}

TEST_F(TwoDevices, AnImageFollowsTheWork) {
  const auto image = make_image_2d(context, 2, counting(4));
  const Values colour{9, 0, 0, 0};
  for (std::size_t turn = 0; turn < 2; ++turn) {
    check(clEnqueueFillImage(queues.at(turn), image, colour.data(), Xyz{turn, turn, 0},
                             Xyz{1, 1, 1}, 0, nullptr, nullptr));
    check(clFinish(queues.at(turn)));
  }
  EXPECT_EQ(pixels_of(queues[0], image, Xyz{2, 2, 1}), (Values{9, 1, 2, 9}));
}

TEST_F(TwoDevices, MigrationKeepsTheContents) {
  const auto buffer = make_buffer(context, Values(4));
  wait_for(launch(queues[0], fold(buffer, 5), 4));
  check(clEnqueueMigrateMemObjects(queues[1], 1, buffer.address(), 0, 0, nullptr, nullptr));
  EXPECT_EQ(contents(queues[1], buffer), Values(4, 5));
}

TEST_F(TwoDevices, AProgramRunsOnlyWhereItWasBuilt) {
  const auto program = make_program(context, shared_source);
  check(clBuildProgram(program, 1, &devices[1], "-cl-kernel-arg-info", nullptr, nullptr));
  EXPECT_EQ(query_build(program, devices[0], CL_PROGRAM_BUILD_STATUS).as<cl_int>(), CL_BUILD_NONE);
  const auto binaries = binaries_of(program);
  EXPECT_TRUE(binaries.at(0).empty());
  EXPECT_FALSE(binaries.at(1).empty());

  const auto buffer = make_buffer(context, {1});
  const auto add = make_kernel(program, "add", buffer, 1U);
  expect_code(CL_INVALID_PROGRAM_EXECUTABLE, clEnqueueTask(queues[0], add, 0, nullptr, nullptr));
  launch(queues[1], add, 1);
  EXPECT_EQ(contents(queues[1], buffer), Values{2});
}

TEST_F(TwoDevices, ADeviceMustBeNamedAndBelongToTheContext) {
  expect_code(CL_INVALID_DEVICE,
              query_group(make_kernel(program_of_two(), "add"), nullptr, CL_KERNEL_WORK_GROUP_SIZE)
                  .status());
  expect_null(clCreateCommandQueue(shared_context(), devices[1], 0, Gives{CL_INVALID_DEVICE}));
  const auto program = make_program(shared_context(), shared_source);
  expect_code(CL_INVALID_DEVICE, clBuildProgram(program, 1, &devices[1], "", nullptr, nullptr));
  expect_code(CL_INVALID_DEVICE, query_build(program, devices[1], CL_PROGRAM_BUILD_LOG).status());
}

}  // namespace
}  // namespace gpx::test
