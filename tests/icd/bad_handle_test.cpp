
#include "tests/icd/support/images.hpp"

namespace gpx::test {
namespace {

enum class Fault { null, wrong_type, released, garbage };

std::ostream& operator<<(std::ostream& stream, Fault fault) {
  constexpr std::array names{"null", "wrong_type", "released", "garbage"};
  return stream << names.at(static_cast<std::size_t>(fault));
}

/// The loader reads the first handle of a call to find the driver, so a bad one goes through the
/// dispatch table, as it would from a loader that checks nothing.
class BadHandles : public DriverTest, public ::testing::WithParamInterface<Fault> {
 protected:
  /// A bad handle of the type of `doomed`. No object may be made afterwards, lest it get the
  /// address.
  template <typename Raw, cl_int (*release)(Raw)>
  [[nodiscard]] Raw bad(Handle<Raw, release> doomed) const {
    return GetParam() == Fault::released ? doomed.get() : never_valid<Raw>();
  }

  template <typename Raw>
  [[nodiscard]] Raw never_valid() const {
    switch (GetParam()) {
      case Fault::null:
        return nullptr;
      case Fault::garbage:
        return reinterpret_cast<Raw>(std::uintptr_t{0x1238});  // NOLINT(performance-no-int-to-ptr)
      default:
        return reinterpret_cast<Raw>(the_platform());
    }
  }

  const cl_icd_dispatch& table = **reinterpret_cast<cl_icd_dispatch**>(the_platform());
  Values host = Values(4);
  Memory buffer = make_buffer(context, host);
  Kernel add = kernel("add", buffer, 1U);
  std::size_t size = 0;
};
INSTANTIATE_TEST_SUITE_P(, BadHandles,
                         ::testing::Values(Fault::null, Fault::wrong_type, Fault::released,
                                           Fault::garbage),
                         ::testing::PrintToStringParamName{});

TEST_P(BadHandles, Devices) {
  auto* const wrong = never_valid<cl_device_id>();
  const Devices list{device, wrong};
  const auto program = make_program(context, shared_source);
  expect_code(CL_INVALID_DEVICE, table.clGetDeviceInfo(wrong, CL_DEVICE_NAME, 0, nullptr, &size));
  expect_code(CL_INVALID_DEVICE, table.clRetainDevice(wrong));
  expect_null(
      table.clCreateContext(nullptr, 2, list.data(), nullptr, nullptr, Gives{CL_INVALID_DEVICE}));
  expect_null(clCreateCommandQueue(context, wrong, 0, Gives{CL_INVALID_DEVICE}));
  expect_code(CL_INVALID_DEVICE, clBuildProgram(program, 1, &wrong, "", nullptr, nullptr));
  expect_code(CL_INVALID_DEVICE, query_build(program, wrong, CL_PROGRAM_BUILD_LOG).status());
}

TEST_P(BadHandles, Contexts) {
  auto* const wrong = bad(make_context({device}));
  const char* source = shared_source;
  expect_code(CL_INVALID_CONTEXT, table.clRetainContext(wrong));
  expect_code(CL_INVALID_CONTEXT, table.clReleaseContext(wrong));
  expect_code(CL_INVALID_CONTEXT,
              table.clGetContextInfo(wrong, CL_CONTEXT_DEVICES, 0, nullptr, &size));
  expect_null(table.clCreateCommandQueue(wrong, device, 0, Gives{CL_INVALID_CONTEXT}));
  expect_null(table.clCreateBuffer(wrong, 0, 4, nullptr, Gives{CL_INVALID_CONTEXT}));
  expect_null(
      table.clCreateImage2D(wrong, 0, &rgba_bytes, 1, 1, 0, nullptr, Gives{CL_INVALID_CONTEXT}));
  expect_null(table.clCreateSamplerWithProperties(wrong, nullptr, Gives{CL_INVALID_CONTEXT}));
  expect_null(
      table.clCreateProgramWithSource(wrong, 1, &source, nullptr, Gives{CL_INVALID_CONTEXT}));
  expect_null(table.clCreateUserEvent(wrong, Gives{CL_INVALID_CONTEXT}));
}

TEST_P(BadHandles, Queues) {
  auto* const wrong = bad(make_queue(context, device));
  for (const cl_int status :
       {table.clRetainCommandQueue(wrong), table.clReleaseCommandQueue(wrong), table.clFlush(wrong),
        table.clFinish(wrong), table.clEnqueueBarrier(wrong),
        table.clGetCommandQueueInfo(wrong, CL_QUEUE_DEVICE, 0, nullptr, &size),
        table.clEnqueueTask(wrong, add, 0, nullptr, nullptr),
        table.clEnqueueReadBuffer(wrong, buffer, CL_TRUE, 0, 4, host.data(), 0, nullptr,
                                  nullptr)}) {
    expect_code(CL_INVALID_COMMAND_QUEUE, status);
  }
}

TEST_P(BadHandles, MemoryObjects) {
  const auto load = make_kernel(image_program(), "load_image2d");
  auto* const wrong = bad(make_buffer(context, host));
  for (const cl_int status :
       {table.clRetainMemObject(wrong), table.clReleaseMemObject(wrong),
        table.clGetMemObjectInfo(wrong, CL_MEM_SIZE, 0, nullptr, &size),
        table.clGetImageInfo(wrong, CL_IMAGE_WIDTH, 0, nullptr, &size),
        clEnqueueReadBuffer(queue, wrong, CL_TRUE, 0, 4, host.data(), 0, nullptr, nullptr),
        clEnqueueCopyBuffer(queue, buffer, wrong, 0, 0, 4, 0, nullptr, nullptr),
        clEnqueueFillImage(queue, wrong, host.data(), Xyz{}, Xyz{1, 1, 1}, 0, nullptr, nullptr),
        clEnqueueUnmapMemObject(queue, wrong, host.data(), 0, nullptr, nullptr),
        clEnqueueMigrateMemObjects(queue, 1, &wrong, 0, 0, nullptr, nullptr),
        offer_argument(load, 0, wrong)}) {
    expect_code(CL_INVALID_MEM_OBJECT, status);
  }
  expect_code(wrong == nullptr ? CL_SUCCESS : CL_INVALID_MEM_OBJECT, offer_argument(add, 0, wrong));
}

TEST_P(BadHandles, Samplers) {
  const auto sample = make_kernel(image_program(), "sample");
  auto* const wrong = bad(Sampler{clCreateSamplerWithProperties(context, nullptr, Gives{})});
  for (const cl_int status : {table.clRetainSampler(wrong), table.clReleaseSampler(wrong),
                              table.clGetSamplerInfo(wrong, CL_SAMPLER_CONTEXT, 0, nullptr, &size),
                              offer_argument(sample, 1, wrong)}) {
    expect_code(CL_INVALID_SAMPLER, status);
  }
}

TEST_P(BadHandles, Programs) {
  auto* const wrong = bad(make_program(context, shared_source));
  for (const cl_int status : {table.clRetainProgram(wrong), table.clReleaseProgram(wrong),
                              table.clGetProgramInfo(wrong, CL_PROGRAM_SOURCE, 0, nullptr, &size),
                              table.clBuildProgram(wrong, 0, nullptr, "", nullptr, nullptr)}) {
    expect_code(CL_INVALID_PROGRAM, status);
  }
  expect_null(table.clCreateKernel(wrong, "add", Gives{CL_INVALID_PROGRAM}));
  expect_null(clLinkProgram(context, 0, nullptr, "", 1, &wrong, nullptr, nullptr,
                            Gives{CL_INVALID_PROGRAM}));
}

TEST_P(BadHandles, Kernels) {
  auto* const wrong = bad(kernel("add"));
  for (const cl_int status : {table.clRetainKernel(wrong), table.clReleaseKernel(wrong),
                              table.clGetKernelInfo(wrong, CL_KERNEL_NUM_ARGS, 0, nullptr, &size),
                              table.clSetKernelArg(wrong, 1, 4, host.data()),
                              clEnqueueTask(queue, wrong, 0, nullptr, nullptr)}) {
    expect_code(CL_INVALID_KERNEL, status);
  }
  expect_null(table.clCloneKernel(wrong, Gives{CL_INVALID_KERNEL}));
}

TEST_P(BadHandles, Events) {
  const auto good = make_user_event(context);
  auto* const wrong = bad(make_user_event(context));
  for (const cl_int status :
       {table.clRetainEvent(wrong), table.clReleaseEvent(wrong),
        table.clGetEventInfo(wrong, CL_EVENT_CONTEXT, 0, nullptr, &size),
        table.clGetEventProfilingInfo(wrong, CL_PROFILING_COMMAND_END, 0, nullptr, &size),
        table.clSetUserEventStatus(wrong, CL_COMPLETE),
        clWaitForEvents(2, Events{good, wrong}.data())}) {
    expect_code(CL_INVALID_EVENT, status);
  }
  expect_code(CL_INVALID_EVENT_WAIT_LIST, clEnqueueTask(queue, add, 1, &wrong, nullptr));
}

using MisplacedHandles = DriverTest;

TEST_F(MisplacedHandles, ASecondReleaseThroughTheLoaderIsRefused) {
  auto* const buffer = make_buffer(context, {0}).get();
  expect_code(CL_INVALID_MEM_OBJECT, clReleaseMemObject(buffer));
  auto* const event = make_user_event(context).get();
  expect_code(CL_INVALID_EVENT, clReleaseEvent(event));
}

TEST_F(MisplacedHandles, ABufferAndAnImageAreNotEachOther) {
  Values host(4);
  const auto buffer = make_buffer(context, host);
  const auto image = make_image_2d(context, 2, host);
  expect_code(CL_INVALID_MEM_OBJECT, query_image(buffer, CL_IMAGE_WIDTH).status());
  expect_code(CL_INVALID_MEM_OBJECT,
              clEnqueueReadBuffer(queue, image, CL_TRUE, 0, 4, host.data(), 0, nullptr, nullptr));
  expect_code(CL_INVALID_MEM_OBJECT, clEnqueueReadImage(queue, buffer, CL_TRUE, Xyz{}, Xyz{1, 1, 1},
                                                        0, 0, host.data(), 0, nullptr, nullptr));
  // The specification allows CL_INVALID_MEM_OBJECT and CL_INVALID_ARG_VALUE for these.
  const auto load = make_kernel(image_program(), "load_image3d");
  for (const cl_int status : {offer_argument(load, 0, buffer), offer_argument(load, 0, image),
                              offer_argument(load, 1, image)}) {
    EXPECT_TRUE(status == CL_INVALID_MEM_OBJECT || status == CL_INVALID_ARG_VALUE) << status;
  }
}

TEST_F(MisplacedHandles, ObjectsOfAnotherContextAreRefused) {
  const auto other = make_context({device});
  const auto foreign = make_buffer(other, {0});
  const auto own = make_buffer(context, {0});
  cl_uint value = 0;
  expect_code(CL_INVALID_CONTEXT,
              clEnqueueReadBuffer(queue, foreign, CL_TRUE, 0, 4, &value, 0, nullptr, nullptr));
  expect_code(CL_INVALID_CONTEXT,
              clEnqueueCopyBuffer(queue, own, foreign, 0, 0, 4, 0, nullptr, nullptr));
  expect_code(CL_INVALID_CONTEXT, clEnqueueTask(make_queue(other, device), kernel("add", own, 1U),
                                                0, nullptr, nullptr));
}

TEST_F(MisplacedHandles, AnArgumentThatWasReleasedDoesNotCrashALaunch) {
  auto buffer = make_buffer(context, {0});
  const auto add = kernel("add", buffer, 1U);
  buffer.reset();
  const cl_int status = clEnqueueTask(queue, add, 0, nullptr, nullptr);
  EXPECT_TRUE(status == CL_SUCCESS || status == CL_INVALID_KERNEL_ARGS ||
              status == CL_INVALID_MEM_OBJECT)
      << status;
  check(clFinish(queue));
}

}  // namespace
}  // namespace gpx::test
