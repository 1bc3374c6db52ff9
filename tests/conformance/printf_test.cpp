#include <algorithm>

#include "src/base/text.hpp"
#include "tests/support/device_test.hpp"

namespace gpx::test {
namespace {

class Printf : public DeviceTest {
 protected:
  /// What reaches standard output by the time that the queue has finished.
  [[nodiscard]] std::string printed_by(const std::function<void()>& commands) const {
    ::testing::internal::CaptureStdout();
    commands();
    queue.finish();
    return ::testing::internal::GetCapturedStdout();
  }
};
INSTANTIATE_TEST_SUITE_P(On, Printf, ::testing::ValuesIn(native_opencl_c_targets()), name_of);

TEST_P(Printf, PrintsScalarsVectorsAndStrings) {
  const auto print = kernel(R"(
    void say(int n) { printf("%d%% %5.2f %#x %c %ld %s\n", -n, n / 2.0f, 255u, 'A', -(1L << 40), "text"); }
    kernel void k(int n) {
      say(n);
      // NVIDIA's OpenCL drops the text before a vector, and AMD's ends each call's line.
      printf("%v4hld\n", (int4)(1, -2, 3, n));
      printf("%.1v2hlf\n", (float2)(0.5f, n));
      printf("%v2hhx\n", (uchar2)(1, 254)); })");
  EXPECT_EQ(printed_by([&] { queue.launch(print, {.global = 1}, 3); }),
            "-3%  1.50 0xff A -1099511627776 text\n1,-2,3,3\n0.5,3.0\n1,fe\n");
}

TEST_P(Printf, EveryWorkItemOfEveryLaunchPrintsOnce) {
  const auto print = kernel(R"(kernel void k(global int* status, int launch) {
    status[get_global_id(0)] = printf("%d-%03d\n", launch, (int)get_global_id(0)); })");
  const auto status = device.create_buffer(std::vector(200, 9));
  const auto again = queue.record([&] { queue.launch(print, {.global = 200}, status, 2); });
  auto lines = base::split(printed_by([&] {
                             queue.launch(print, {.global = 200}, status, 1);
                             queue.replay(again);
                           }),
                           '\n');
  std::ranges::sort(lines);
  ASSERT_EQ(lines.size(), 401U);
  EXPECT_EQ(std::ranges::adjacent_find(lines), lines.end());
  EXPECT_EQ(lines[1], "1-000");
  EXPECT_EQ(lines.back(), "2-199");
  if (device.info().backend == "hip") {
    EXPECT_EQ(contents<int>(status), std::vector(200, 0));
  }
}

TEST_P(Printf, AStringMayBeChosenAsTheKernelRuns) {
  if (device.info().backend != "hip") {
    GTEST_SKIP() << "OpenCL promises only literals";
  }
  const auto print =
      kernel(R"(kernel void k(int n) { printf("%s %s", n > 1 ? "many" : "one", &"abcd"[n]); })");
  EXPECT_EQ(printed_by([&] { queue.launch(print, {.global = 1}, 2); }), "many cd");
}

TEST_P(Printf, WhatDoesNotFitIsDroppedWithAWarning) {
  if (device.info().backend != "hip") {
    GTEST_SKIP() << "Each OpenCL runtime has its own limit";
  }
  // A call takes 18 of the buffer's 524,288 items.
  constexpr std::size_t fitting = 524288 / 18;
  const auto print = kernel(R"(kernel void k(global int* failures) {
    if (printf("%v16hhd", (char16)1) != 0) atomic_inc(failures); })");
  const auto failures = device.create_buffer(std::vector{0});
  ::testing::internal::CaptureStderr();
  EXPECT_EQ(printed_by([&] { queue.launch(print, {.global = 29184}, failures); }).size(),
            31 * fitting);
  EXPECT_EQ(::testing::internal::GetCapturedStderr(),
            "gpx: a kernel printed more than its buffer holds\n");
  EXPECT_EQ(contents(failures).at(0), 29184 - fitting);
  EXPECT_EQ(printed_by([&] { queue.launch(print, {.global = 1}, failures); }).size(), 31U);
}

}  // namespace
}  // namespace gpx::test
