
#include "tests/icd/support/program_test.hpp"

namespace gpx::test {
namespace {

class Binaries : public ProgramTest {
 protected:
  std::string binary = binaries_of(shared_program()).at(0);
};

TEST_F(Binaries, RunAfterTwoRoundTrips) {
  for (int trip = 0; trip < 2; ++trip) {
    const auto program = from_binary(binary);
    EXPECT_EQ(binary_type(program), CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
    check(build(program));
    const auto buffer = make_buffer(context, counting(4));
    launch(queue, make_kernel(program, "add", buffer, 3U), 4);
    EXPECT_EQ(contents(queue, buffer), counting(4, 3));
    EXPECT_EQ(query(program, CL_PROGRAM_KERNEL_NAMES).words(';'),
              query(shared_program(), CL_PROGRAM_KERNEL_NAMES).words(';'));
    binary = binaries_of(program).at(0);
  }
}

TEST_F(Binaries, KeepWhatALaunchMustKnow) {
  const auto program = from_binary(binary);
  check(build(program));
  EXPECT_EQ(query_group(make_kernel(program, "fixed"), device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE)
                .list<std::size_t>(),
            (std::vector<std::size_t>{4, 2, 1}));
  expect_code(CL_INVALID_ARG_SIZE,
              clSetKernelArg(make_kernel(program, "add"), 1, 2, binary.data()));
}

TEST_F(Binaries, ANullPlaceIsSkipped) {
  char* nowhere = nullptr;
  expect_code(CL_SUCCESS, clGetProgramInfo(shared_program(), CL_PROGRAM_BINARIES, sizeof(nowhere),
                                           static_cast<void*>(&nowhere), nullptr));
}

TEST_F(Binaries, DamageIsRefused) {
  expect_null(from_binary("not a binary", CL_INVALID_BINARY));
  for (std::size_t place = 1; place < binary.size(); place += place / 2 + 1) {
    SCOPED_TRACE(place);
    expect_null(from_binary(binary.substr(0, place), CL_INVALID_BINARY));
    auto flipped = binary;
    flipped[place] ^= 0x10;
    expect_null(from_binary(flipped, CL_INVALID_BINARY));
  }
}

TEST_F(Binaries, RefuseBadArguments) {
  const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
  const unsigned char* missing = nullptr;
  const std::size_t size = binary.size();
  const std::size_t zero = 0;
  expect_null(clCreateProgramWithBinary(context, 0, nullptr, &size, &bytes, nullptr,
                                        Gives{CL_INVALID_VALUE}));
  expect_null(clCreateProgramWithBinary(context, 1, &device, nullptr, &bytes, nullptr,
                                        Gives{CL_INVALID_VALUE}));
  expect_null(clCreateProgramWithBinary(context, 1, &device, &zero, &bytes, nullptr,
                                        Gives{CL_INVALID_VALUE}));
  expect_null(clCreateProgramWithBinary(context, 1, &device, &size, &missing, nullptr,
                                        Gives{CL_INVALID_VALUE}));
  expect_code(CL_INVALID_OPERATION, clCompileProgram(from_binary(binary), 0, nullptr, "", 0,
                                                     nullptr, nullptr, nullptr, nullptr));
}

}  // namespace
}  // namespace gpx::test
