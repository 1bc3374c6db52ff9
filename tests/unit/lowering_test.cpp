#include "kernels/cl/sha256_tuned.hpp"
#include "src/base/text.hpp"
#include "src/code/request/build_request.hpp"
#include "src/compiler/compile.hpp"
#include "tests/support/environment.hpp"
#include "tests/support/expect_error.hpp"
#include "tests/support/folder.hpp"

namespace gpx::compiler {
namespace {

backend::BuildRequest request_for(std::string_view text, const std::string& options = {}) {
  return code::make_build_request(Source::from_text(text, Language::opencl_c, "my.cl"),
                                  {.options = options});
}

/// Real compilers, with no GPU.
class Lowering : public ::testing::TestWithParam<std::string> {
 protected:
  static backend::ProgramDescription build(std::string_view text, const std::string& options = {}) {
    return compile(request_for(text, options), GetParam()).description;
  }
};
INSTANTIATE_TEST_SUITE_P(For, Lowering, ::testing::ValuesIn(base::split(HIPRTC_TARGETS, ',')),
                         [](const auto& target) { return target.param; });

TEST_P(Lowering, KeepsTheUsersSignature) {
  const auto kernels = build(R"(
    typedef float real;
    struct Pair { char a; double b; };
    __kernel void k(__global const int4* in, constant real* table, local short* tile, real scale, struct Pair pair, uchar3 tint, write_only image3d_t image, sampler_t sampler) {
      local char own[7];
      own[get_local_id(0)] = tile[in->x] * table[tint.z] * scale;
      barrier(CLK_LOCAL_MEM_FENCE);
      write_imagei(image, *in, (int4)own[pair.a]);
    })")
                           .kernels;
  ASSERT_EQ(kernels.size(), 1U);
  std::string signature;
  for (const auto& parameter : kernels[0].info.parameters) {
    signature +=
        parameter.type_name + " " + parameter.name + ":" + std::to_string(parameter.size) + " ";
  }
  EXPECT_EQ(signature,
            "int4* in:0 real* table:0 short* tile:0 real scale:4 struct Pair pair:16 uchar3 tint:4 "
            "image3d_t image:0 sampler_t sampler:0 ");
  EXPECT_EQ(kernels[0].info.parameters[2].kind, ParameterKind::local_memory);
  EXPECT_EQ(kernels[0].info.parameters[3].scalar, ScalarType::float32);
  EXPECT_EQ(kernels[0].can_widen, GetParam().starts_with("gfx"));
}

TEST_P(Lowering, BuildsTheTunedKernelWithNoScratchMemory) {
  const auto program =
      build(kernels::cl_sha256_tuned, GetParam().starts_with("sm_")
                                          ? "-DALIGNMENT=16 -DNVIDIA -DBALANCE_PIPES -DFAST_DOUBLES"
                                          : "-DALIGNMENT=16");
  EXPECT_EQ(program.kernels.at(0).info.private_bytes, 0U);
  EXPECT_TRUE(test::mentions(program.compiler, {"clang"}));
}

TEST_P(Lowering, TakesOpenClsOptionsAndWarnsOnce) {
  const auto* text =
      "kernel void k(global float* x) {\n  x[0] == 1;\n#ifndef "
      "__FAST_RELAXED_MATH__\n#error\n#endif\n}";
  const auto log =
      build(text,
            "-cl-fast-relaxed-math -cl-mad-enable -cl-opt-disable -cl-nv-verbose -cl-std=CL1.1")
          .log;
  EXPECT_TRUE(test::mentions(log, {"my.cl:2:", "1 warning"}));
  EXPECT_EQ(build("kernel void k(void) {}", "-Werror -Wall").log, "");
}

TEST_P(Lowering, ALaterMacroCannotChangeAParameter) {
  const auto kernels = build(
                           "typedef float real;\nkernel void k(global float* x, real a, enum { b } "
                           "c) { *x = a + c; }\n#define real double")
                           .kernels;
  EXPECT_EQ(kernels.at(0).info.parameters.at(1).size, 4U);
}

TEST_P(Lowering, LeavesLocalMemoryToTheArguments) {
  const auto kernels = build(R"(kernel void k(global char* x, local char* t) {
    char own[24];
    for (int i = 0; i < 24; ++i) own[i] = x[i * i];
    own[x[1]] = 1;
    t[x[2]] = own[x[0]]; })")
                           .kernels;
  EXPECT_EQ(kernels.at(0).info.local_bytes, 0U);
}

TEST_P(Lowering, TakesAssemblyAndCommentedOutHeaders) {
  const test::Folder folder;
  const auto header = folder.write("s.h", "/* a licence */\nconst sampler_t s = 0;");
  const std::string block = GetParam().starts_with("sm_") ? R"({\n.reg .b32 t;\n}\n)" : "s_nop 0";
  EXPECT_EQ(
      build("/*\n#include \"" + header + "\"\n*/ kernel void k(global int* x) { asm volatile(\"" +
            block + "\"); x[get_global_id(0)] = 1; }")
          .kernels.size(),
      1U);
}

TEST_P(Lowering, AProgramMayDefineAnExtensionsFunctionItself) {
  EXPECT_EQ(build(R"(uint amd_bfe(uint x, uint start, uint bits) { return x >> start & bits; }
    uint sub_group_shuffle(uint x, uint lane) { return x + lane; }
    kernel void k(global uint* x) { *x = amd_bfe(*x, 1, sub_group_shuffle(2, 3)); })")
                .log,
            "");
}

TEST_P(Lowering, RefusesByNameAndLine) {
  GPX_EXPECT_ERROR(build, build("\nint f(int);\nkernel void k(global int* x) { *x = f(1); }"),
                   "my.cl:3:", "f is not defined");
  GPX_EXPECT_ERROR(build, build("kernel void k(void) {}", "--no-such-option"), "--no-such-option");
}

TEST_P(Lowering, ACompilerCrashIsABuildError) {
  GPX_EXPECT_ERROR(build, build("#pragma clang __debug crash\n"), "'my.cl' does not build");
}

TEST(Toolchains, SayWhatNvidiaNeeds) {
  const test::Folder empty;
  const test::ScopedVariable path{"PATH", empty.path()};
  GPX_EXPECT_ERROR(unsupported, compile(request_for(""), "sm_90"), "clang-15", "bundle");
}

TEST(Toolchains, AmdsTakesAClangOfItsOwn) {
  const test::ScopedVariable clang{"GPX_AMD_CLANG", "clang-15"};
  const auto built = compile(request_for(R"(kernel void k(global float* x) {
    x[get_global_id(0)] = sin(x[__gfx90a__]); })"),
                             "gfx90a:xnack-");
  EXPECT_TRUE(test::mentions(built.description.compiler, {"comgr", "after clang 15"}));
}

TEST(Toolchains, AmdsRefusesAClangThatIsNewerThanComgr) {
  const test::Folder folder;
  const auto newer = folder.write("clang", "#!/bin/sh\necho clang version 99.1.0\n");
  std::filesystem::permissions(newer, std::filesystem::perms::owner_all);
  const test::ScopedVariable clang{"GPX_AMD_CLANG", newer};
  GPX_EXPECT_ERROR(unsupported, compile(request_for(""), "gfx90a"), "clang 99", "cannot read");
}

}  // namespace
}  // namespace gpx::compiler
