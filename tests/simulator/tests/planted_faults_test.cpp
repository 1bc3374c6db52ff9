// Plants the mistakes that a compiler or a launch could make, in kernels that AMD's own OpenCL
// runs. Each kernel is right with a slip of 0, and the simulator must expose any other.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <gtest/gtest.h>

#include <array>
#include <stdexcept>
#include <string>

namespace amd_sim {
namespace {

constexpr std::size_t item_count = 64;
constexpr std::size_t global_offset = 1000;
using Words = std::array<cl_uint, item_count>;

void check(cl_int status) {
  if (status != CL_SUCCESS) {
    throw std::runtime_error("OpenCL's error " + std::to_string(status));
  }
}

template <class Create, class... Arguments>
auto created(Create create, Arguments... arguments) {
  cl_int status = CL_SUCCESS;
  auto* handle = create(arguments..., &status);
  check(status);
  return handle;
}

// Runs `body` in one group. `out` and `shared` have a word for each item, and `i` is its number.
Words run_with_slip(const std::string& body, cl_int slip) {
  cl_platform_id platform = nullptr;
  cl_device_id device = nullptr;
  check(clGetPlatformIDs(1, &platform, nullptr));
  check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 1, &device, nullptr));
  cl_context context = created(clCreateContext, nullptr, 1U, &device, nullptr, nullptr);
  cl_command_queue queue = created(clCreateCommandQueue, context, device, 0U);

  const std::string source =
      "kernel void planted(global uint* out, local uint* shared, int slip) {"
      "  const int i = get_local_id(0);" +
      body + "}";
  const char* text = source.c_str();
  cl_program program = created(clCreateProgramWithSource, context, 1U, &text, nullptr);
  check(clBuildProgram(program, 1, &device, "", nullptr, nullptr));
  cl_kernel kernel = created(clCreateKernel, program, "planted");

  Words words{};
  cl_mem out = created(clCreateBuffer, context, cl_mem_flags{0}, sizeof words, nullptr);
  check(clSetKernelArg(kernel, 0, sizeof(cl_mem), static_cast<const void*>(&out)));
  check(clSetKernelArg(kernel, 1, sizeof words, nullptr));
  check(clSetKernelArg(kernel, 2, sizeof slip, &slip));
  check(clEnqueueNDRangeKernel(queue, kernel, 1, &global_offset, &item_count, &item_count, 0,
                               nullptr, nullptr));
  check(
      clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof words, words.data(), 0, nullptr, nullptr));

  check(clReleaseMemObject(out));
  check(clReleaseKernel(kernel));
  check(clReleaseProgram(program));
  check(clReleaseCommandQueue(queue));
  check(clReleaseContext(context));
  return words;
}

Words counting_from(cl_uint first) {
  Words words{};
  for (cl_uint& word : words) {
    word = first++;
  }
  return words;
}

TEST(PlantedFault, AWrongHiddenArgumentGivesAWrongResult) {
  // In a code object of version 5, the grid's offset is at byte 40 of the hidden arguments.
  // The index is a constant, or the runtime would take the kernel to use a device queue.
  const auto body = [](const std::string& index) {
    return "out[i] = i + ((constant ulong*)__builtin_amdgcn_implicitarg_ptr())[" + index + "];";
  };
  EXPECT_EQ(run_with_slip(body("5"), 0), counting_from(global_offset));
  // The next one is the offset of the second axis.
  EXPECT_EQ(run_with_slip(body("6"), 0), counting_from(0));
}

TEST(PlantedFault, AWrongLocalOffsetStopsTheRun) {
  const std::string body = "shared[63 - i + slip] = 63 - i; barrier(1); out[i] = shared[i];";
  EXPECT_EQ(run_with_slip(body, 0), counting_from(0));
  EXPECT_DEATH(run_with_slip(body, 1),
               "amd-sim: kernel planted: stray access of 4 bytes at offset 256 of 256 bytes of "
               "local memory in `ds_");
}

TEST(PlantedFault, AnAccessPastABufferStopsTheRun) {
  const std::string body = "out[i + slip] = i;";
  EXPECT_EQ(run_with_slip(body, 0), counting_from(0));
  EXPECT_DEATH(run_with_slip(body, 1),
               "amd-sim: kernel planted: stray access of 4 bytes at 0x[0-9a-f]+ in `global_store_");
}

TEST(PlantedFault, AnUnknownOpcodeStopsTheRunWhenItIsReached) {
  const std::string body =
      "out[i] = i; if (slip) { __asm volatile(\"v_cubeid_f32 v1, v2, v3, v4\"); }";
  EXPECT_EQ(run_with_slip(body, 0), counting_from(0));
  EXPECT_DEATH(run_with_slip(body, 1),
               "amd-sim: kernel planted: unknown opcode in `v_cubeid_f32 v1, v2, v3, v4` at 0x");
}

}  // namespace
}  // namespace amd_sim

int main(int argc, char** argv) {
  // The runtime's threads do not survive a bare fork, so a death test runs this program again. For
  // that GoogleTest needs a path, and scripts/amd-sim starts it by its bare name.
  std::string self = "/proc/self/exe";
  argv[0] = self.data();
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
