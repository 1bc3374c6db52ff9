// What each pass of gpx-clc leaves in the IR, or in the PTX.

#include <algorithm>

#include "src/base/text.hpp"
#include "src/code/request/build_request.hpp"
#include "src/compiler/opencl_c/features.hpp"
#include "src/compiler/opencl_c/pipeline.hpp"
#include "tests/support/environment.hpp"
#include "tests/support/expect_error.hpp"
#include "tests/support/folder.hpp"

namespace gpx::compiler {
namespace {

using test::mentions;

backend::BuildRequest request_of(std::string_view text, const std::string& options = {}) {
  return code::make_build_request(Source::from_text(text), {.options = options});
}

class Passes : public ::testing::TestWithParam<std::string> {
 protected:
  static std::string lowered(std::string_view text, const backend::Specialization& wanted = {}) {
    return lower_to_text(request_of(text), GetParam(), wanted);
  }

  /// The line that starts the definition of kernel `k`.
  static std::string entry_point_in(const std::string& ir) {
    return std::string{base::before(base::after(ir, "_kernel void @k("), "\n")};
  }
};
INSTANTIATE_TEST_SUITE_P(For, Passes, ::testing::Values("gfx90a", "sm_90"),
                         [](const auto& target) { return target.param; });

TEST_P(Passes, AnEntryPointKeepsRestrictAndTakesWordsForLocalsAndSamplers) {
  const auto entry = entry_point_in(
      lowered("kernel void k(global int* restrict a, local int* b, sampler_t c) {}"));
  EXPECT_TRUE(mentions(entry, {"ptr addrspace(1) noalias", "%0, i32 %1, i32 %2)"}));
}

TEST_P(Passes, AKernelTakesOnlyTheHiddenArgumentsThatItReaches) {
  const auto kernels = compile_opencl_c(request_of(R"(
    __attribute__((noinline)) int rank(void) { return get_work_dim(); }
    kernel void asks(global int* out) { *out = rank(); }
    kernel void silent(global int* out) { *out = 1; })"),
                                        GetParam())
                           .description.kernels;
  EXPECT_EQ(kernels.at(0).hidden_arguments, std::vector<std::string>{"dimensions"});
  EXPECT_TRUE(kernels.at(1).hidden_arguments.empty());
}

TEST_P(Passes, NvidiasKernelsTakeWhatTheyNeedOfAnImagesHeader) {
  const auto kernels = compile_opencl_c(request_of(R"(
    __attribute__((reqd_work_group_size(8, 1, 1)))
    kernel void k(global int* out, read_only image3d_t in) { *out = get_image_depth(in); })"),
                                        GetParam())
                           .description.kernels;
  EXPECT_EQ(base::join(kernels.at(0).hidden_arguments),
            GetParam() == "sm_90" ? "image_1_word_2" : "");
}

TEST_P(Passes, PrintfsStringsAreListedOnce) {
  auto strings = compile_opencl_c(request_of(R"(constant char unused[] = "unused";
    kernel void k(int n) { printf("%s", "a"); printf("%s", "b"); printf("a"); })"),
                                  GetParam())
                     .description.printf_strings;
  std::ranges::sort(strings);
  EXPECT_EQ(strings, (std::vector<std::string>{"%s", "a", "b"}));
}

TEST_P(Passes, AKnownFormatIsNotReadFromTheImage) {
  const auto* text = R"(
    __attribute__((noinline)) float red(read_only image2d_t in, sampler_t how) {
      return read_imagef(in, how, (float2)1).x;
    }
    kernel void k(global float* out, read_only image2d_t in, sampler_t how) { *out = red(in, how); }
    kernel void other(void) {})";
  const auto* format_field = ", i32 32\n";
  EXPECT_TRUE(mentions(lowered(text, {.emulates_images = true}), {format_field}));
  const auto special =
      lowered(text, {.kernel = "k", .emulates_images = true, .constants = {0, 0x10}});
  EXPECT_FALSE(mentions(special, {format_field}));
  EXPECT_FALSE(mentions(special, {"@other"}));
}

TEST(PassesForAmd, AKernelsOwnAttributesSurvive) {
  const auto object = compile_opencl_c(request_of(R"(
    __attribute__((amdgpu_flat_work_group_size(64, 64))) kernel void fixed(void) {}
    kernel void free(void) {})"),
                                       "gfx90a");
  EXPECT_FALSE(object.description.kernels.at(0).can_widen);
  EXPECT_TRUE(object.description.kernels.at(1).can_widen);
  EXPECT_TRUE(mentions(
      lower_to_text(request_of("__attribute__((amdgpu_waves_per_eu(1, 2))) kernel void k(void) {}"),
                    "gfx90a"),
      {R"("amdgpu-waves-per-eu"="1,2")"}));
}

TEST(PassesForAmd, AHelperThatIsCalledOftenIsNotCopied) {
  const auto size_with = [](int calls) {
    std::string text = R"(ulong stir(ulong a, ulong b) {
      #pragma unroll
      for (int i = 0; i < 400; i++) { a += rotate(b, 13UL) ^ (a >> 7); b = (b + i) ^ a; }
      return a; }
    kernel void k(global ulong* x) {)";
    for (int call = 0; call < calls; ++call) {
      text += "if (x[1] & x[0]) x[0] = stir(x[0], x[2]);";
    }
    return compile_opencl_c(request_of(text + "}"), "gfx90a").code.size();
  };
  EXPECT_LT(size_with(16), 2 * size_with(2));
}

class PassesForNvidia : public ::testing::Test {
 protected:
  PassesForNvidia() {
    // An assembler that leaves the text as it is.
    std::filesystem::permissions(folder_.write("ptxas", "#!/bin/sh\nexec cat\n"),
                                 std::filesystem::perms::owner_all);
  }

  static std::string ptx_of(std::string_view text, const std::string& options = {}) {
    return compile_opencl_c(request_of(text, options), "sm_90").code;
  }

 private:
  test::Folder folder_;
  test::ScopedVariable path_{
      "PATH", folder_.path().string() + ":" + base::environment_variable("PATH").value_or("")};
};

TEST_F(PassesForNvidia, RestrictAndARequiredSizeReachThePtx) {
  EXPECT_TRUE(mentions(ptx_of(R"(__attribute__((reqd_work_group_size(8, 4, 1)))
    kernel void k(global float* restrict out, global const float* restrict in) { *out = *in; })"),
                       {".entry k(", "ld.global.nc", ".reqntid 8, 4, 1"}));
}

TEST_F(PassesForNvidia, OnlyATableThatStaysInSightIsInTheConstantBank) {
  const auto ptx = ptx_of(R"(
    constant int seen[] = {1, 2, 3}, passed[] = {4, 5, 6};
    __attribute__((noinline)) int at(constant int* table, int i) { return table[i]; }
    kernel void k(global int* out, constant int* given) {
      *out = seen[*out] + at(passed, out[1]) + at(given, 1); })");
  EXPECT_TRUE(mentions(ptx, {".const .align 4 .b8 seen", ".global .align 4 .b8 passed", "ld.const",
                             "ld.global.nc"}));
}

TEST_F(PassesForNvidia, AConstantPointerIsReadInManyBranchesAndNeighboursAtOnce) {
  const auto ptx = ptx_of(R"(
    typedef struct __attribute__((aligned(8))) { float first, second, third; } Weights;
    __attribute__((noinline)) float weigh(constant Weights* weights, global float* out) {
      float sum = weights->first * weights->second;
      if (sum > 0) { *out = 1; sum += weights->third; }
      return sum; }
    kernel void k(global float* out, constant Weights* a, constant Weights* b) {
      out[0] = weigh(a, out + 1) + weigh(b, out + 2); })");
  EXPECT_TRUE(mentions(ptx, {"ld.global.nc.v2.f32", "ld.global.nc.f32"}));
}

TEST_F(PassesForNvidia, APragmaForAnUnknownExtensionIsAnErrorOnlyWithWerror) {
  const auto enabling = [](const std::string& extension) {
    return "#pragma OPENCL EXTENSION " + extension + " : enable\nkernel void k() {}";
  };
  EXPECT_TRUE(mentions(ptx_of(enabling("made_up")), {".entry k("}));
  GPX_EXPECT_ERROR(build, ptx_of(enabling("made_up"), "-Werror"), "does not build");
  std::string listed;
  for (const auto& extension : extensions_of("sm_90")) {
    listed += base::before(enabling(extension), "kernel");
  }
  EXPECT_TRUE(mentions(ptx_of(listed + "kernel void k() {}", "-Werror"), {".entry k("}));
}

TEST_F(PassesForNvidia, ALoopIsUnrolledUnlessItsAssemblyInvolvesOtherWorkItems) {
  const auto is_unrolled = [](const std::string& instruction) {
    const auto ptx = ptx_of(R"(kernel void k(global uint* x, int n) {
      uint sum = 0;
      for (int i = 0; i < n; ++i) {
        uint r;
        asm(")" + instruction +
                            R"(" : "=r"(r) : "r"(x[i]));
        sum += r;
      }
      *x = sum; })");
    const auto name = base::before(instruction, " ");
    return ptx.find(name) != ptx.rfind(name);
  };
  EXPECT_TRUE(is_unrolled("brev.b32 %0, %1;"));
  EXPECT_FALSE(is_unrolled("shfl.sync.bfly.b32 %0, %1, 1, 31, -1;"));
}

TEST_F(PassesForNvidia, TheMathsOptionsChooseTheDivision) {
  const auto* text = "kernel void k(global float* x) { x[0] = x[1] / x[2]; }";
  EXPECT_TRUE(mentions(ptx_of(text), {"div.full.f32"}));
  EXPECT_TRUE(mentions(ptx_of(text, "-cl-fast-relaxed-math"), {"div.approx"}));
  EXPECT_TRUE(mentions(ptx_of(text, "-cl-fp32-correctly-rounded-divide-sqrt"), {"div.rn.f32"}));
  EXPECT_TRUE(mentions(ptx_of(text, "-cl-denorms-are-zero"), {"div.full.ftz.f32"}));
}

TEST_F(PassesForNvidia, TheMathsOptionsChooseTheFunctions) {
  const auto* text = "kernel void k(global float* x) { x[0] = sqrt(x[1]); }";
  EXPECT_TRUE(mentions(ptx_of(text), {"sqrt.approx.f32"}));
  EXPECT_TRUE(mentions(ptx_of(text, "-cl-fp32-correctly-rounded-divide-sqrt"), {"sqrt.rn.f32"}));
  EXPECT_TRUE(mentions(ptx_of(text, "-cl-fast-relaxed-math"), {"sqrt.approx.ftz.f32"}));
}

TEST_F(PassesForNvidia, RootsSignsAndShiftsGetTheirOwnInstructions) {
  const auto ptx = ptx_of(R"(kernel void k(global float* x, global long* wide) {
    x[0] = copysign(1 / sqrt(x[2]), x[3]);
    *wide = (long)as_int(x[4] + 1) << 31; })");
  EXPECT_TRUE(mentions(ptx, {"rsqrt.approx.f32", "or.b32", "shl.b64"}));
  for (const auto* unwanted : {"div.", "\tsqrt.", "selp.", "mul.wide"}) {
    EXPECT_EQ(ptx.find(unwanted), std::string::npos) << unwanted;
  }
}

TEST_F(PassesForNvidia, ADoublesCoefficientComesFromTheConstantBank) {
  EXPECT_TRUE(mentions(ptx_of("kernel void k(global double* x) { *x = fma(*x, 0.1, 2.0); }"),
                       {"ld.const.f64", "0d4000000000000000;"}));
}

TEST_F(PassesForNvidia, ProductsFuseUnlessThePragmaForbidsIt) {
  const std::string text =
      "kernel void k(global float* x) { float product = x[1] * x[2]; x[0] = product + x[3]; }";
  EXPECT_TRUE(mentions(ptx_of(text), {"fma.rn.f32"}));
  EXPECT_TRUE(
      mentions(ptx_of("#pragma OPENCL FP_CONTRACT OFF\n" + text), {"mul.rn.f32", "add.rn.f32"}));
}

TEST_F(PassesForNvidia, ALongRotationsCountIsReduced) {
  EXPECT_TRUE(
      mentions(ptx_of("kernel void k(global ulong* x) { x[0] = rotate(x[0], x[1]); }"), {", 63;"}));
}

TEST_F(PassesForNvidia, AVectorsLoadStaysWhole) {
  EXPECT_TRUE(mentions(ptx_of(R"(kernel void k(global const uint4* in, global uint* out) {
    const uint4 v = *in;
    uint a, b;
    asm("sub.u32 %0, %1, %2;" : "=r"(a) : "r"(v.x), "r"(v.y));
    asm("sub.u32 %0, %1, %2;" : "=r"(b) : "r"(v.z), "r"(v.w));
    *out = a * b; })"),
                       {"ld.global.v4.u32"}));
}

}  // namespace
}  // namespace gpx::compiler
