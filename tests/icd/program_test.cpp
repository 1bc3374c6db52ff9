#include "tests/icd/support/program_test.hpp"

#include <atomic>

namespace gpx::test {
namespace {

using Programs = ProgramTest;

const std::string stores_value = "kernel void k(global uint* out) { *out = VALUE; }";

TEST_F(Programs, JoinTheirStringsAndHaveNoKernelsBeforeABuild) {
  std::array<const char*, 3> strings{"kernel void ", "k() and no more", " {}"};
  const std::array<std::size_t, 3> lengths{0, 3, 0};
  const Program program{
      clCreateProgramWithSource(context, 3, strings.data(), lengths.data(), Gives{})};
  EXPECT_EQ(query(program, CL_PROGRAM_SOURCE).text(), "kernel void k() {}");
  EXPECT_EQ(query(program, CL_PROGRAM_CONTEXT).as<cl_context>(), context);
  EXPECT_EQ(query(program, CL_PROGRAM_NUM_DEVICES).as<cl_uint>(), 1U);
  EXPECT_EQ(query(program, CL_PROGRAM_DEVICES).as<cl_device_id>(), device);
  EXPECT_EQ(query(program, CL_PROGRAM_REFERENCE_COUNT).as<cl_uint>(), 1U);
  EXPECT_EQ(query(program, CL_PROGRAM_BINARY_SIZES).as<std::size_t>(), 0U);
  EXPECT_EQ(build_status(program), CL_BUILD_NONE);
  EXPECT_EQ(binary_type(program), CL_PROGRAM_BINARY_TYPE_NONE);
  EXPECT_EQ(log_of(program), "");
  expect_code(CL_INVALID_PROGRAM_EXECUTABLE, query(program, CL_PROGRAM_NUM_KERNELS).status());
  expect_code(CL_INVALID_PROGRAM_EXECUTABLE, query(program, CL_PROGRAM_KERNEL_NAMES).status());
  expect_null(clCreateKernel(program, "k", Gives{CL_INVALID_PROGRAM_EXECUTABLE}));
}

TEST_F(Programs, ListTheirKernels) {
  auto* const program = shared_program();
  const std::set<std::string> names{"add",   "copy",    "fixed", "fold", "geometry",
                                    "kinds", "reverse", "say",   "spin"};
  EXPECT_EQ(build_status(program), CL_BUILD_SUCCESS);
  EXPECT_EQ(binary_type(program), CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
  EXPECT_EQ(query(program, CL_PROGRAM_KERNEL_NAMES).words(';'), names);
  EXPECT_EQ(query(program, CL_PROGRAM_NUM_KERNELS).as<std::size_t>(), names.size());
  expect_code(CL_SUCCESS,
              query_build(program, device, CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE).status());

  cl_uint count = 0;
  check(clCreateKernelsInProgram(program, 0, nullptr, &count));
  std::vector<cl_kernel> kernels(count);
  expect_code(CL_INVALID_VALUE,
              clCreateKernelsInProgram(program, count - 1, kernels.data(), nullptr));
  check(clCreateKernelsInProgram(program, count, kernels.data(), nullptr));
  std::set<std::string> made;
  for (auto* const each : kernels) {
    made.insert(query(Kernel{each}, CL_KERNEL_FUNCTION_NAME).text());
  }
  EXPECT_EQ(made, names);
}

TEST_F(Programs, LogAFailureAndAreBuiltAgainWithOtherOptions) {
  const auto program = make_program(context, stores_value);
  expect_code(CL_BUILD_PROGRAM_FAILURE, build(program));
  EXPECT_EQ(build_status(program), CL_BUILD_ERROR);
  EXPECT_NE(log_of(program).find("VALUE"), std::string::npos) << log_of(program);
  expect_null(clCreateKernel(program, "k", Gives{CL_INVALID_PROGRAM_EXECUTABLE}));

  check(build(program, "-D VALUE=7"));
  EXPECT_EQ(query_build(program, device, CL_PROGRAM_BUILD_OPTIONS).text(), "-D VALUE=7");
  EXPECT_EQ(log_of(program).find("error"), std::string::npos) << log_of(program);
  {
    const auto attached = make_kernel(program, "k");
    expect_code(CL_INVALID_OPERATION, build(program, "-DVALUE=8"));
  }
  check(build(program,
              "-DVALUE=8 -cl-std=CL1.1 -cl-opt-disable -cl-mad-enable -cl-no-signed-zeros "
              "-cl-single-precision-constant -cl-denorms-are-zero -cl-finite-math-only "
              "-cl-unsafe-math-optimizations -cl-fast-relaxed-math -w -Werror -I ."));
  EXPECT_EQ(result_of(program), 8U);
}

TEST_F(Programs, TakeApostrophesAsTheyAreAndGroupByDoubleQuotes) {
  const auto program = make_program(context, stores_value);
  check(build(program, R"(-DLETTER='a' -D VALUE="LETTER + 1")"));
  EXPECT_EQ(result_of(program), unsigned{'b'});
}

TEST_F(Programs, RefuseInvalidOptions) {
  const auto program = make_program(context, "kernel void k() {}");
  for (const auto* options : {"-no-such-option", "-cl-no-such-option", "-D"}) {
    SCOPED_TRACE(options);
    expect_code(CL_INVALID_BUILD_OPTIONS, build(program, options));
    expect_code(CL_INVALID_COMPILER_OPTIONS, clCompileProgram(program, 0, nullptr, options, 0,
                                                              nullptr, nullptr, nullptr, nullptr));
  }
}

TEST_F(Programs, CallBackAfterABuildThatWorksOrFails) {
  static std::atomic<cl_int> seen;
  const auto note_status = [](cl_program program, void* built_for) {
    seen = query_build(program, static_cast<cl_device_id>(built_for), CL_PROGRAM_BUILD_STATUS)
               .as<cl_int>();
  };
  for (const auto& [options, expected] :
       {std::pair{"", CL_BUILD_ERROR}, std::pair{"-D VALUE=7", CL_BUILD_SUCCESS}}) {
    const auto program = make_program(context, stores_value);
    seen = CL_BUILD_NONE;
    const cl_int status = clBuildProgram(program, 1, &device, options, note_status, device);
    EXPECT_TRUE(status == CL_SUCCESS ||
                (status == CL_BUILD_PROGRAM_FAILURE && expected == CL_BUILD_ERROR))
        << status;
    EXPECT_TRUE(eventually([] { return seen != CL_BUILD_NONE; }));
    EXPECT_EQ(seen, expected);
  }
}

TEST_F(Programs, RefuseBadArguments) {
  const char* missing = nullptr;
  const char* text = "";
  expect_null(clCreateProgramWithSource(context, 0, &text, nullptr, Gives{CL_INVALID_VALUE}));
  expect_null(clCreateProgramWithSource(context, 1, nullptr, nullptr, Gives{CL_INVALID_VALUE}));
  expect_null(clCreateProgramWithSource(context, 1, &missing, nullptr, Gives{CL_INVALID_VALUE}));
  const auto program = make_program(context, stores_value);
  expect_code(CL_INVALID_VALUE, clBuildProgram(program, 1, nullptr, "", nullptr, nullptr));
  expect_code(CL_INVALID_VALUE, clBuildProgram(program, 0, &device, "", nullptr, nullptr));
  expect_code(CL_INVALID_VALUE, clBuildProgram(program, 0, nullptr, "", nullptr, this));
  expect_code(CL_INVALID_VALUE, query(program, CL_DEVICE_NAME).status());
  expect_code(CL_INVALID_VALUE, query_build(program, device, CL_DEVICE_NAME).status());
  expect_null(clCreateKernel(shared_program(), "absent", Gives{CL_INVALID_KERNEL_NAME}));
  expect_null(clCreateKernel(shared_program(), nullptr, Gives{CL_INVALID_VALUE}));
}

}  // namespace
}  // namespace gpx::test
