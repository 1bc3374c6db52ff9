// On HIP, a launch may need another build of an OpenCL C kernel than the one in its bundle.

#include <algorithm>

#include "tests/support/device_test.hpp"

namespace gpx::test {
namespace {

class Specialization : public DeviceTest {};
INSTANTIATE_TEST_SUITE_P(On, Specialization, ::testing::ValuesIn(opencl_c_targets()), name_of);

TEST_P(Specialization, ABundleServesLargeGroupsAndTheOtherKindOfImage) {
  if (device.info().backend != "hip") {
    GTEST_SKIP() << "An OpenCL runtime builds a kernel once";
  }
  const auto builder =
      open_device(GetParam().selector, {.emulate_images = !device.emulates_images()});
  const auto bytes = builder
                         .build(Source::from_text(R"(
    kernel void k(global uint* out, read_only image2d_t in, sampler_t sampler) {
      const int id = get_local_id(0);
      out[id] = read_imageui(in, sampler, (int2)(id, 0)).x; })"))
                         .bundle()
                         .to_bytes();
  const auto copy = device.load(Bundle::from_bytes(bytes)).kernel("k");
  const auto in =
      device.create_image({300, 1}, {Channels::r, ChannelType::uint32}, counting(300, 1));
  for (const std::size_t size : {64U, 512U}) {
    const auto out = device.create_buffer(4 * size);
    queue.launch(copy, {.global = size, .local = size}, out, in, Sampler{});
    auto expected = counting(std::min<std::size_t>(size, 300), 1);
    expected.resize(size, 300);
    EXPECT_EQ(contents(out), expected);
  }
}

TEST_P(Specialization, ProgramVariablesLastAcrossGroupSizes) {
  if (device.info().backend != "hip") {
    GTEST_SKIP() << "Not every OpenCL runtime has OpenCL C 2.0";
  }
  const auto count = device
                         .build(Source::from_text(R"(global int launches = 40;
    kernel void k(global int* out) { if (get_local_id(0) == 0) *out = ++launches; })"),
                                {.options = "-cl-std=CL2.0"})
                         .kernel("k");
  const auto out = device.create_buffer(4);
  queue.launch(count, {.global = 64, .local = 64}, out);
  queue.launch(count, {.global = 512, .local = 512}, out);
  EXPECT_EQ(contents<int>(out).at(0), 42);
}

}  // namespace
}  // namespace gpx::test
