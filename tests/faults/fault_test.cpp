#include <fmt/format.h>

#include "tests/support/device_test.hpp"
#include "tests/support/environment.hpp"
#include "tests/support/expect_error.hpp"

namespace gpx::test {
namespace {

/// Runs under the HIP layer and the OpenCL layer.
class Doubles : public DeviceTest {
 protected:
  [[nodiscard]] bool is_hip() const { return device.info().backend == "hip"; }
};
GPX_ON_EVERY_TARGET(Doubles);

TEST_P(Doubles, RunNothingUntilSomethingWaits) {
  if (is_hip()) {
    GTEST_SKIP() << "Only the OpenCL layer holds work back";
  }
  const auto result = device.create_host_buffer(4);
  result.as<int>()[0] = 0;
  const auto buffer = device.create_buffer(counting(1, 7));
  queue.read_async(buffer, result);
  const auto other = device.create_queue();
  const auto large = device.create_buffer(1 << 24);
  other.fill(large, 1);
  other.finish();
  EXPECT_EQ(result.as<int>()[0], 0);
  queue.finish();
  EXPECT_EQ(result.as<int>()[0], 7);
}

TEST_P(Doubles, AFailedCallIsAnErrorWithItsNameAndCategory) {
  const auto* call = is_hip() ? "hipMalloc" : "clCreateBuffer";
  const ScopedVariable fault{"GPX_TEST_FAULT", fmt::format("{}:2:{}", call, is_hip() ? 2 : -4)};
  const auto first = device.create_buffer(4);
  GPX_EXPECT_ERROR(out_of_memory, device.create_buffer(4), call,
                   is_hip() ? "hipErrorOutOfMemory" : "CL_MEM_OBJECT_ALLOCATION_FAILURE");
  EXPECT_EQ(contents(device.create_buffer(counting(3))), counting(3));
}

TEST_P(Doubles, AGridPastHipsLimitsIsRefused) {
  if (!is_hip()) {
    GTEST_SKIP() << "OpenCL has no such limits";
  }
  const auto nothing = kernel("KERNEL void k(int n) {}");
  GPX_EXPECT_ERROR(unsupported, queue.launch(nothing, {.global = 1L << 32}, 0), "4294967295");
  if (language() == Language::opencl_c) {
    return;
  }
  GPX_EXPECT_ERROR(unsupported, queue.launch(nothing, {.global = {1, 70000}, .local = {1, 1}}, 0),
                   "65535");
  GPX_EXPECT_ERROR(unsupported, queue.launch(nothing, {.global = 1, .offset = 1}, 0), "gpx::Grid");
}

}  // namespace
}  // namespace gpx::test
