#include <algorithm>

#include "tests/icd/support/driver_test.hpp"

namespace gpx::test {
namespace {

class Launches : public DriverTest {
 protected:
  cl_int enqueue(cl_kernel launched, cl_uint dimensions, const std::size_t* offset,
                 const std::size_t* global, const std::size_t* local) const {
    return clEnqueueNDRangeKernel(queue, launched, dimensions, offset, global, local, 0, nullptr,
                                  nullptr);
  }

  Memory out = make_buffer(context, Values(8));
  /// Stores the number of items and of dimensions, the last item's ids, and the group's size.
  Kernel geometry = kernel("geometry", out);
};

TEST_F(Launches, HaveTheirOffsetsAndGroups) {
  check(enqueue(geometry, 3, Xyz{10, 20, 30}, Xyz{8, 6, 2}, Xyz{4, 3, 1}));
  EXPECT_EQ(contents(queue, out), (Values{96, 3, 17, 25, 31, 4, 3, 1}));
}

TEST_F(Launches, ChooseAGroupThatDividesTheRange) {
  check(enqueue(geometry, 2, nullptr, Xyz{1031, 6}, nullptr));
  const auto seen = contents(queue, out);
  EXPECT_EQ(Values(seen.begin(), seen.begin() + 5), (Values{6186, 2, 1030, 5, 0}));
  EXPECT_EQ(1031 % seen[5] + 6 % seen[6], 0U);
}

TEST_F(Launches, ATaskIsOneItem) {
  check(clEnqueueTask(queue, geometry, 0, nullptr, nullptr));
  EXPECT_EQ(contents(queue, out), (Values{1, 1, 0, 0, 0, 1, 1, 1}));
}

TEST_F(Launches, AnEmptyRangeRunsNothingAndCompletes) {
  wait_for(launch(queue, geometry, 0));
  check(enqueue(geometry, 2, nullptr, Xyz{4, 0}, nullptr));
  EXPECT_EQ(contents(queue, out), Values(8));
}

TEST_F(Launches, TheLargestGroupThatAKernelReportsRuns) {
  const auto reverse = kernel("reverse");
  const auto size = query_group(reverse, device, CL_KERNEL_WORK_GROUP_SIZE).as<std::size_t>();
  auto values = counting(size);
  const auto data = make_buffer(context, values);
  set_argument(reverse, 0, data);
  check(clSetKernelArg(reverse, 1, 4 * size, nullptr));
  check(enqueue(reverse, 1, nullptr, &size, &size));
  std::ranges::reverse(values);
  EXPECT_EQ(contents(queue, data), values);
}

TEST_F(Launches, ARequiredGroupSizeIsEnforced) {
  const auto fixed = kernel("fixed", out);
  expect_code(CL_INVALID_WORK_GROUP_SIZE, enqueue(fixed, 2, nullptr, Xyz{8, 8}, Xyz{2, 4}));
  check(enqueue(fixed, 2, nullptr, Xyz{8, 8}, Xyz{4, 2}));
  EXPECT_EQ(contents(queue, out)[0], 42U);
}

TEST_F(Launches, RefuseBadRanges) {
  const std::array<std::size_t, 4> ones{1, 1, 1, 1};
  expect_code(CL_INVALID_WORK_DIMENSION, enqueue(geometry, 0, nullptr, ones.data(), nullptr));
  expect_code(CL_INVALID_WORK_DIMENSION, enqueue(geometry, 4, nullptr, ones.data(), nullptr));
  expect_code(CL_INVALID_GLOBAL_OFFSET, enqueue(geometry, 1, Xyz{SIZE_MAX}, Xyz{2}, nullptr));
  EXPECT_EQ(query(device, CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT).as<cl_bool>(), 0U);
  expect_code(CL_INVALID_WORK_GROUP_SIZE, enqueue(geometry, 1, nullptr, Xyz{10}, Xyz{4}));
  // On AMD, gpx runs groups up to four times as large as it advises.
  const auto largest = query_group(geometry, device, CL_KERNEL_WORK_GROUP_SIZE).as<std::size_t>();
  expect_code(CL_INVALID_WORK_GROUP_SIZE,
              enqueue(geometry, 2, nullptr, Xyz{largest, 5}, Xyz{largest, 5}));

  // These break two rules, so either code is right.
  constexpr std::size_t huge = std::size_t{1} << 32;
  for (const auto& group : {Xyz{1, 1, 5 * largest}, Xyz{huge, huge, 1}}) {
    const cl_int status = enqueue(geometry, 3, nullptr, group, group);
    EXPECT_TRUE(status == CL_INVALID_WORK_ITEM_SIZE || status == CL_INVALID_WORK_GROUP_SIZE ||
                status == CL_INVALID_GLOBAL_WORK_SIZE)
        << status;
  }
  EXPECT_EQ(contents(queue, out), Values(8));
}

TEST_F(Launches, RefuseMissingArgumentsAndTooMuchLocalMemory) {
  const auto reverse = kernel("reverse", out);
  expect_code(CL_INVALID_KERNEL_ARGS, enqueue(reverse, 1, nullptr, Xyz{1}, nullptr));
  const auto room = query(device, CL_DEVICE_LOCAL_MEM_SIZE).as<std::size_t>();
  for (const std::size_t size : {room + 4, (std::size_t{1} << 32) + 4, SIZE_MAX}) {
    // A driver may notice at either call.
    if (clSetKernelArg(reverse, 1, size, nullptr) == CL_SUCCESS) {
      expect_code(CL_OUT_OF_RESOURCES, enqueue(reverse, 1, nullptr, Xyz{1}, nullptr));
    }
  }
}

TEST_F(Launches, PrintfIsFlushedByTheTimeTheCommandCompletes) {
  const auto say = kernel("say", 1);
  ::testing::internal::CaptureStdout();
  launch(queue, say, 2);
  set_argument(say, 0, 2);
  wait_for(launch(queue, say, 1));
  EXPECT_EQ(::testing::internal::GetCapturedStdout(), "said 1 0.5\nsaid 1 0.5\nsaid 2 0.5\n");
}

}  // namespace
}  // namespace gpx::test
