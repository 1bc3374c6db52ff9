#include <atomic>

#include "tests/icd/support/program_test.hpp"

namespace gpx::test {
namespace {

class Links : public ProgramTest {
 protected:
  [[nodiscard]] Program compile(const std::string& source, const char* options = nullptr) const {
    auto program = make_program(context, source);
    check(clCompileProgram(program, 0, nullptr, options, 0, nullptr, nullptr, nullptr, nullptr));
    return program;
  }

  [[nodiscard]] Program link(const std::vector<cl_program>& inputs, const char* options = nullptr,
                             cl_int code = CL_SUCCESS, Place place = Place::current()) const {
    return Program{clLinkProgram(context, 0, nullptr, options, static_cast<cl_uint>(inputs.size()),
                                 inputs.data(), nullptr, nullptr, Gives{code, place})};
  }

  // Each has its own `own` and its own VALUE, which must not meet.
  [[nodiscard]] Program caller() const {
    return compile(
        "uint scale(uint); static uint own(void) { return VALUE; }\n"
        "kernel void k(global uint* out) { *out = scale(own()); }",
        "-DVALUE=6");
  }
  [[nodiscard]] Program callee() const {
    return compile(
        "static uint own(void) { return VALUE; }\n"
        "uint scale(uint x) { return x * own(); }",
        "-DVALUE=7");
  }
};

TEST_F(Links, TwoObjectsMakeAnExecutable) {
  const auto object = caller();
  EXPECT_EQ(binary_type(object), CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
  EXPECT_EQ(build_status(object), CL_BUILD_SUCCESS);
  expect_null(clCreateKernel(object, "k", Gives{CL_INVALID_PROGRAM_EXECUTABLE}));

  const auto linked = link({object, callee()});
  EXPECT_EQ(binary_type(linked), CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
  EXPECT_EQ(result_of(linked), 42U);
  const auto loaded = from_binary(binaries_of(linked).at(0));
  check(build(loaded));
  EXPECT_EQ(result_of(loaded), 42U);
}

TEST_F(Links, ObjectsAndLibrariesSurviveAsBinaries) {
  const auto library = from_binary(binaries_of(link({callee()}, "-create-library")).at(0));
  EXPECT_EQ(binary_type(library), CL_PROGRAM_BINARY_TYPE_LIBRARY);
  const auto object = from_binary(binaries_of(caller()).at(0));
  EXPECT_EQ(binary_type(object), CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
  EXPECT_EQ(result_of(link({object, library})), 42U);
}

TEST_F(Links, AStoredLibraryOfVersion1Links) {
  const auto library = from_binary(
      "gpx-units 1\n7:library1:2"
      "62:#include \"a.h\"\nuint answer(void) { return TENS * 10 + UNITS; }9:-DUNITS=21:1"
      "3:a.h14:#define TENS 4"
      "72:uint answer(void); kernel void k(global uint* out) { *out = answer(); }\n0:1:0");
  EXPECT_EQ(binary_type(library), CL_PROGRAM_BINARY_TYPE_LIBRARY);
  EXPECT_EQ(result_of(link({library})), 42U);
}

TEST_F(Links, EmbeddedHeadersAreFoundByNameAndEachStepCallsBack) {
  static std::atomic<int> calls;
  calls = 0;
  const auto count = [](cl_program, void*) { ++calls; };
  const auto outer = make_program(context, "#include \"inner.h\"\n#define OUTER (INNER + 1)\n");
  const auto inner = make_program(context, "#define INNER 10\n");
  const auto shadowed = make_program(context, "#error the first header of a name counts\n");
  const std::array<cl_program, 3> headers{outer, inner, shadowed};
  std::array<const char*, 3> names{"folder/outer.h", "inner.h", "inner.h"};
  const auto object = make_program(
      context, "#include <folder/outer.h>\nkernel void k(global uint* out) { *out = OUTER; }");
  check(clCompileProgram(object, 1, &device, nullptr, 3, headers.data(), names.data(), count,
                         nullptr));
  ASSERT_TRUE(eventually([] { return calls == 1; }));

  const Program linked{clLinkProgram(context, 1, &device, "-cl-fast-relaxed-math", 1,
                                     object.address(), count, nullptr, Gives{})};
  ASSERT_TRUE(eventually([] { return calls == 2; }));
  EXPECT_EQ(result_of(linked), 11U);
}

TEST_F(Links, EachStepReportsItsOwnFailure) {
  const auto broken = make_program(context, "kernel void k() { misspelt; }");
  expect_code(CL_COMPILE_PROGRAM_FAILURE,
              clCompileProgram(broken, 0, nullptr, "", 0, nullptr, nullptr, nullptr, nullptr));
  EXPECT_NE(log_of(broken).find("misspelt"), std::string::npos) << log_of(broken);

  // A failed link may still give a program, for its log.
  if (const auto failed = link({caller()}, nullptr, CL_LINK_PROGRAM_FAILURE);
      failed.get() != nullptr) {
    EXPECT_EQ(build_status(failed), CL_BUILD_ERROR);
    const auto log = log_of(failed);
    EXPECT_TRUE(log.find("scale") != std::string::npos || is_on_pocl(device)) << log;
  }
}

TEST_F(Links, RefuseBadArguments) {
  const auto object = callee();
  const auto source = make_program(context, "kernel void k() {}");
  expect_null(link({}, nullptr, CL_INVALID_VALUE));
  expect_null(link({source}, nullptr, CL_INVALID_OPERATION));
  expect_null(link({object}, "-no-such-option", CL_INVALID_LINKER_OPTIONS));
  expect_null(link({object}, "-enable-link-options", CL_INVALID_LINKER_OPTIONS));
  const char* name = "a.h";
  expect_code(CL_INVALID_VALUE,
              clCompileProgram(source, 0, nullptr, "", 1, nullptr, &name, nullptr, nullptr));
  expect_code(CL_INVALID_VALUE, clCompileProgram(source, 0, nullptr, "", 0, object.address(), &name,
                                                 nullptr, nullptr));
}

}  // namespace
}  // namespace gpx::test
