#define CL_TARGET_OPENCL_VERSION 220
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl_ext.h>

#include <gpx/native/opencl.hpp>

#include "src/base/text.hpp"
#include "tests/support/device_test.hpp"
#include "tests/support/expect_error.hpp"

namespace gpx::test {
namespace {

namespace cl = native::opencl;
using Words = std::vector<std::uint32_t>;

class NativeOpenCl : public DeviceTest {};
INSTANTIATE_TEST_SUITE_P(On, NativeOpenCl, ::testing::ValuesIn(targets_of("opencl")), name_of);

constexpr const char* twice =
    "kernel void k(global uint* x, uint by) { x[get_global_id(0)] *= by; }";

TEST_P(NativeOpenCl, RawCallsWorkOnGpxsObjects) {
  const auto buffer = device.create_buffer(counting(4));
  const auto scale = device.build(Source::from_text(twice)).kernel("k");
  auto* const memory = cl::handle_of(buffer);
  const cl_uint by = 3;
  const std::size_t size = 4;
  ASSERT_EQ(
      clSetKernelArg(cl::handle_of(scale), 0, sizeof(cl_mem), static_cast<const void*>(&memory)),
      CL_SUCCESS);
  ASSERT_EQ(clSetKernelArg(cl::handle_of(scale), 1, sizeof(by), &by), CL_SUCCESS);
  const auto marker = queue.marker();
  auto* const wait = cl::handle_of(marker);
  ASSERT_EQ(clEnqueueNDRangeKernel(cl::handle_of(queue), cl::handle_of(scale), 1, nullptr, &size,
                                   nullptr, 1, &wait, nullptr),
            CL_SUCCESS);
  EXPECT_EQ(contents(buffer), (Words{0, 3, 6, 9}));
}

TEST_P(NativeOpenCl, ALaunchOverwritesArgumentsThatRawCallsSet) {
  const auto buffer = device.create_buffer(counting(4));
  const auto scale = device.build(Source::from_text(twice)).kernel("k");
  for (const cl_uint other : {5U, 7U}) {
    queue.launch(scale, {.global = 4}, buffer, 2U);
    ASSERT_EQ(clSetKernelArg(cl::handle_of(scale), 1, sizeof(other), &other), CL_SUCCESS);
  }
  EXPECT_EQ(contents(buffer), (Words{0, 4, 8, 12}));
}

TEST_P(NativeOpenCl, GpxWorksOnRawObjectsAfterTheirOwnerLetsGo) {
  auto* const id = cl::handle_of(device);
  auto values = counting(4);
  const auto* text = twice;
  auto* const context = clCreateContext(nullptr, 1, &id, nullptr, nullptr, nullptr);
  auto* const raw_queue = clCreateCommandQueue(context, id, CL_QUEUE_PROFILING_ENABLE, nullptr);
  auto* const memory = clCreateBuffer(context, CL_MEM_READ_WRITE, 16, nullptr, nullptr);
  auto* const raw_program = clCreateProgramWithSource(context, 1, &text, nullptr, nullptr);
  cl_event written = nullptr;
  clEnqueueWriteBuffer(raw_queue, memory, CL_FALSE, 0, 16, values.data(), 0, nullptr, &written);

  const auto adopted = cl::adopt_device(context, id);
  GPX_EXPECT_REFUSED(cl::adopt_program(adopted, raw_program), "not built");
  GPX_EXPECT_REFUSED(cl::adopt_buffer(device, memory), "another context");
  GPX_EXPECT_REFUSED(cl::adopt_queue(adopted, nullptr), "null");
  GPX_EXPECT_REFUSED(cl::adopt_device(context, nullptr), "cl_device_id");
  ASSERT_EQ(clBuildProgram(raw_program, 1, &id, "", nullptr, nullptr), CL_SUCCESS);
  const auto buffer = cl::adopt_buffer(adopted, memory);
  const auto program = cl::adopt_program(adopted, raw_program);
  const auto upload = cl::adopt_event(adopted, written);
  const auto first = cl::adopt_queue(adopted, raw_queue);
  clReleaseEvent(written);
  clReleaseProgram(raw_program);
  clReleaseMemObject(memory);
  clReleaseCommandQueue(raw_queue);
  clReleaseContext(context);

  const auto second = adopted.create_queue();
  const auto done = second.submit(
      {upload}, [&] { second.launch(program.kernel("k"), {.global = 4}, buffer, 2U); });
  first.submit({done}, [&] { first.read(buffer, values); });
  EXPECT_EQ(values, (Words{0, 2, 4, 6}));
  EXPECT_EQ(adopted.info().index, device.info().index);
  EXPECT_EQ(cl::context_of(adopted), context);
  EXPECT_GE(upload.duration().count(), 0);
}

TEST_P(NativeOpenCl, AnImageThatKernelsOnlyReadCanBeFilled) {
  if (device.create_image({1, 1}, {}).is_emulated()) {
    GTEST_SKIP() << "the device's images are emulated";
  }
  const cl_image_format format{CL_RGBA, CL_UNSIGNED_INT8};
  auto* const raw =
      clCreateImage2D(cl::context_of(device), CL_MEM_READ_ONLY, &format, 3, 2, 0, nullptr, nullptr);
  const auto image = cl::adopt_image(device, raw);
  clReleaseMemObject(raw);
  const auto fast = device.create_queue({.fast_paths = FastPaths::always});
  Words pixels(6);
  fast.fill(image, uint4{1, 2, 3, 4});
  fast.read(image, pixels);
  EXPECT_EQ(pixels, Words(6, 0x04030201));
}

TEST_P(NativeOpenCl, AnImageGoesOutAndComesBack) {
  const ImageFormat format{Channels::r, ChannelType::uint32};
  const auto image = device.create_image({3, 2}, format, counting(6));
  if (image.is_emulated()) {
    GPX_EXPECT_ERROR(unsupported, cl::handle_of(image), "emulated");
    return;
  }
  const auto again = cl::adopt_image(device, cl::handle_of(image));
  Words pixels(6);
  queue.read(again, pixels);
  EXPECT_EQ(pixels, counting(6));
  EXPECT_EQ(again.size(), (Range{3, 2}));
  EXPECT_EQ(again.format(), format);
  GPX_EXPECT_REFUSED(cl::adopt_buffer(device, cl::handle_of(image)), "an image");
  GPX_EXPECT_REFUSED(detail::raw_of("hip", image), "on opencl", "no hip handles");
}

TEST_P(NativeOpenCl, HintsReachTheRuntime) {
  const bool has_both = device.info().has_priority_hints && device.info().has_throttle_hints;
  if (!has_both && !base::environment_variable("GPX_TEST_NEEDS_HINTS")) {
    GTEST_SKIP() << "the runtime lacks a hint extension";
  }
  const auto hinted = device.create_queue(
      {.priority = Priority::low, .throttle = Throttle::medium, .strict_hints = true});
  std::array<cl_queue_properties, 5> sent{};
  constexpr cl_command_queue_info properties_array = 0x1098;  // Of OpenCL 3.0.
  ASSERT_EQ(clGetCommandQueueInfo(cl::handle_of(hinted), properties_array, sizeof(sent),
                                  sent.data(), nullptr),
            CL_SUCCESS);
  EXPECT_EQ(sent, (std::array<cl_queue_properties, 5>{
                      CL_QUEUE_PRIORITY_KHR, CL_QUEUE_PRIORITY_LOW_KHR, CL_QUEUE_THROTTLE_KHR,
                      CL_QUEUE_THROTTLE_MED_KHR, 0}));
}

}  // namespace
}  // namespace gpx::test
