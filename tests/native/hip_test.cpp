#ifdef GPX_NEEDS_CUDA_BRIDGE
#include "backends/hip/platform/cuda_bridge.hpp"
#endif

#include <gpx/native/hip.hpp>

#include "tests/support/device_test.hpp"
#include "tests/support/expect_error.hpp"

namespace gpx::test {
namespace {

namespace hip = native::hip;
using Words = std::vector<std::uint32_t>;

class NativeHip : public DeviceTest {
 protected:
  void SetUp() override { ASSERT_EQ(hipSetDevice(hip::handle_of(device)), hipSuccess); }
};
INSTANTIATE_TEST_SUITE_P(On, NativeHip, ::testing::ValuesIn(targets_of("hip")), name_of);

TEST_P(NativeHip, RawCallsWorkOnGpxsObjects) {
  const auto buffer = device.create_buffer(counting(2));
  const auto set = device.build(
      Source::from_text("extern \"C\" __global__ void k(int* x) { *x = 5; }", Language::hip));
  const auto function = set.kernel("k");
  void* pointer = hip::handle_of(buffer.slice(0, 4));
  std::array<void*, 1> arguments{static_cast<void*>(&pointer)};
  hipFunction_t found = nullptr;
  ASSERT_EQ(hipModuleGetFunction(&found, hip::handle_of(set), "k"), hipSuccess);
  EXPECT_EQ(found, hip::handle_of(function));
  ASSERT_EQ(hipModuleLaunchKernel(found, 1, 1, 1, 1, 1, 1, 0, hip::handle_of(queue),
                                  arguments.data(), nullptr),
            hipSuccess);
  const auto done = queue.marker();
  EXPECT_EQ(hipEventSynchronize(hip::handle_of(done)), hipSuccess);
  EXPECT_EQ(contents(buffer), (Words{5, 1}));
}

TEST_P(NativeHip, GpxWorksOnRawObjectsAndLeavesThemAlive) {
  hipStream_t stream = nullptr;
  hipEvent_t event = nullptr;
  void* memory = nullptr;
  ASSERT_EQ(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking), hipSuccess);
  ASSERT_EQ(hipEventCreateWithFlags(&event, hipEventDefault), hipSuccess);
  ASSERT_EQ(hipMalloc(&memory, 8), hipSuccess);
  ASSERT_EQ(hipMemsetAsync(memory, 1, 8, stream), hipSuccess);
  ASSERT_EQ(hipEventRecord(event, stream), hipSuccess);
  {
    const auto adopted = hip::adopt_device(hip::handle_of(device));
    const auto buffer = hip::adopt_buffer(adopted, memory, 8);
    const auto own = adopted.create_queue();
    own.submit({hip::adopt_event(adopted, event)}, [&] { own.fill(buffer.slice(4), 7); }).wait();
    Words values(2);
    hip::adopt_queue(adopted, stream).read(buffer, values);
    EXPECT_EQ(values, (Words{0x01010101, 7}));
    GPX_EXPECT_REFUSED(hip::adopt_buffer(adopted, memory, std::size_t{1} << 30), "cannot adopt");
    GPX_EXPECT_REFUSED(hip::adopt_buffer(adopted, values.data(), 8), "not into device memory");
    GPX_EXPECT_ERROR(no_device, hip::adopt_device(99), "no device 99");
  }
  EXPECT_EQ(hipEventDestroy(event), hipSuccess);
  EXPECT_EQ(hipStreamDestroy(stream), hipSuccess);
  EXPECT_EQ(hipFree(memory), hipSuccess);
}

TEST_P(NativeHip, PrioritiesReachTheStreamInOrder) {
  const auto number_of = [&](Priority priority) {
    const auto hinted = device.create_queue({.priority = priority, .strict_hints = true});
    int number = 99;
    EXPECT_EQ(hipStreamGetPriority(hip::handle_of(hinted), &number), hipSuccess);
    return number;
  };
  EXPECT_LT(number_of(Priority::high), number_of(Priority::medium));
  EXPECT_LT(number_of(Priority::medium), number_of(Priority::low));
}

}  // namespace
}  // namespace gpx::test
