#include "tests/cli/kernel/run_kernel.hpp"
#include "tests/support/environment.hpp"

namespace gpx::test {
namespace {

class RunKernel : public KernelFixture {};
GPX_ON_EVERY_TARGET(RunKernel);

TEST_P(RunKernel, SavesOneLaunchFromTheUntouchedInputs) {
  const auto x = "@" + folder.write("x=1.bin", raw<float>({1, 2, 3, 4}));
  EXPECT_TRUE(exits_with(
      saxpy({"--arg=a=2.5", "--arg=iota:4", "--arg", x, "--save", "y=" + folder / "y.bin"}), 0));
  EXPECT_EQ(folder.read("y.bin"), raw<float>({2.5, 6, 9.5, 13}));
  EXPECT_EQ(results.at(0).at("verified"), false);

  EXPECT_TRUE(exits_with(
      saxpy({"--arg=zeros:4", "--arg", x, "--arg=1", "--save", "0=" + folder / "y.npy"}), 0));
  EXPECT_TRUE(exits_with(saxpy({"--arg=zeros:4", "--arg", "@" + folder / "y.npy", "--arg=1",
                                "--expect", "y=" + x.substr(1)}),
                         0));
  EXPECT_EQ(results.at(0).at("verified"), true);
}

TEST_P(RunKernel, AMismatchNamesTheArgumentTheIndexAndBothValues) {
  const Words close{"--arg=zeros:4", "--arg=iota:4", "--arg=1", "--expect",
                    "y=" + folder.write("y", raw<float>({0, 1, 2.25, 3}))};
  const auto wrong = saxpy(close);
  EXPECT_TRUE(exits_with(wrong, 1));
  EXPECT_TRUE(mentions(wrong.errors, {"y[2] is 2, but", "has 2.25"}));
  auto tolerant = close;
  tolerant.emplace_back("--tolerance=0.2");
  EXPECT_TRUE(exits_with(saxpy(tolerant), 0));
}

TEST_P(RunKernel, AMissingOrMistypedArgumentPrintsTheSignature) {
  for (const auto& [last, cause] : {std::pair{"--local=1", "a=VALUE is missing"},
                                    {"--arg=a=zeros:4", "must be a number"},
                                    {"--arg=b=1", "no parameter 'b'"}}) {
    EXPECT_TRUE(fails_in_one_line(saxpy({"--arg=y=zeros:4", "--arg=x=zeros:4", last}), 2,
                                  {cause, "saxpy(", "float a"}));
  }
}

TEST_P(RunKernel, TheIdHoldsTheArgumentsButNotTheirFolders) {
  const auto id_with = [&](const std::string& file, const std::string& a) {
    const auto x = "@" + folder.write(file, raw<float>({1, 2, 3, 4}));
    EXPECT_TRUE(exits_with(saxpy({"--arg=zeros:4", "--arg", x, "--arg", a}), 0));
    return results.at(0).at("id");
  };
  const auto id = id_with("here/x.bin", "1");
  EXPECT_EQ(id_with("there/x.bin", "1"), id);
  EXPECT_NE(id_with("here/x.bin", "2"), id);
}

TEST_P(RunKernel, RefusesWhatItCouldUseOnlyInPart) {
  const auto old = folder.write("old", raw<float>({1, 2, 3, 4}));
  for (const auto& [one, other, cause] :
       {std::array<std::string, 3>{"--save=y=" + old, "--save=0=" + folder / "new", "y twice"},
        {"--expect=y=" + old, "--expect=0=" + old, "y twice"},
        {"--sweep=A=1,2", "--sweep=A=3", "'A' twice"},
        {"--local=1", "--arg=a=@" + old, "4 values"}}) {
    EXPECT_TRUE(fails_in_one_line(
        saxpy({"--arg=y=zeros:4", "--arg=x=zeros:4", "--arg=a=1", one, other}), 2, {cause}));
  }
  EXPECT_EQ(folder.read("old"), raw<float>({1, 2, 3, 4}));
}

TEST_P(RunKernel, TakesVectorsLocalMemoryAnOffsetAndDefines) {
  folder.write("step.h", "#define STEP 100\n");
  const auto file = file_of(R"(#include "step.h"
    KERNEL void other(int n) {}
    KERNEL void k(GLOBAL int* out, int4 v, LOCAL(int) room WITH_GRID) {
      room[LOCAL_ID(0)] = OFFSET_ID(0); BARRIER;
      out[OFFSET_ID(0) - 5] = room[1 - LOCAL_ID(0)] + v.x * v.y + STEP * ONE * TWO; })");
  EXPECT_TRUE(exits_with(
      launch({"kernel", file, "--name=k", "--global=2", "--local=2", "--offset=5", "--arg=zeros:2",
              "--arg=-2,5,0,0", "--arg=local:8", "-DONE=1", "-I", folder.path(), "--options-file",
              folder.write("flags", "-D TWO=2\r\n"), "--save", "out=" + folder / "out"}),
      0));
  EXPECT_EQ(folder.read("out"), raw<int>({196, 195}));
}

TEST_P(RunKernel, ASweepFindsTheBestAndAJobFileRepeatsIt) {
  std::ignore = file_of("KERNEL void k(GLOBAL int* x) { x[ID(0)] *= N; }");
  folder.write("x.bin", raw<int>({1, 2, 3, 4}));
  const auto job = folder.write(
      "my job", std::string{"\xef\xbb\xbf# A sweep\r\nkernel 'my k"} +
                    (GetParam().language == Language::hip ? ".hip" : ".cl") +
                    "' --global 4\r\n--arg @x.bin --sweep local=2,3 --sweep N=1,2\r\n");
  EXPECT_TRUE(exits_with(launch({"--job", job}), 0));
  ASSERT_EQ(results.size(), 4U);
  EXPECT_EQ(results[1].at("case").at("-DN"), "2");
  EXPECT_NE(results[0].contains("best"), results[1].contains("best"));
  EXPECT_EQ(results[2].at("status"), "skipped");
}

TEST_P(RunKernel, FilesAsUsersSaveThemGiveOneResultInAnyLocale) {
  const auto as_on_windows = [&](const std::string& name, const std::string& text) {
    return folder.write(name, "\xef\xbb\xbf" + base::replace_all(text, "\n", "\r\n"));
  };
  const std::string name = GetParam().language == Language::hip ? "größe 1.hip" : "größe 1.cl";
  as_on_windows("π 2.h", "// 圆周率\n#define HALF \\\n  0.5f\n");
  as_on_windows(name, "#include \"π 2.h\"\n" + in_either_language(GetParam().language) +
                          "KERNEL void k(GLOBAL float* y, float a) { *y = HALF + MORE + a; } // é");
  as_on_windows("ü options", "# für\n-DMORE=1.25f\n");
  folder.write("ñ.bin", raw<float>({4.25F}));
  const auto job =
      as_on_windows("job ½", "kernel '" + name +
                                 "' --options-file 'ü options'\n"
                                 "--global 1 --arg zeros:1 --arg 2.5 --expect 0=ñ.bin\n");
  for (const auto* locale : {"C", "C.UTF-8", "de_DE.UTF-8", "tr_TR.ISO-8859-9"}) {
    const ScopedVariable all{"LC_ALL", locale};
    EXPECT_TRUE(exits_with(launch({"--job", job}), 0)) << locale;
    EXPECT_EQ(results.at(0).at("verified"), true) << locale;
  }
}

TEST_P(RunKernel, TakesImagesAndSamplers) {
  if (GetParam().language != Language::opencl_c) {
    GTEST_SKIP() << "the kernel is OpenCL C";
  }
  const auto file =
      file_of(R"(kernel void k(read_only image2d_t in, sampler_t s, global float4* out) {
                                 out[0] = read_imagef(in, s, (float2)(1.0f, 0.5f)); })");
  EXPECT_TRUE(exits_with(launch({"kernel", file, "--global=1", "--arg=image:rgba-float32:2x1:iota",
                                 "--arg=sampler:linear,edge", "--arg=zeros:1", "--expect",
                                 "out=" + folder.write("out", raw<float>({2, 3, 4, 5}))}),
                         0));
}

TEST_P(RunKernel, AnImagesKindFollowsItsParameter) {
  if (GetParam().language != Language::opencl_c) {
    GTEST_SKIP() << "the kernel is OpenCL C";
  }
  const auto file = file_of(R"(
    kernel void k(read_only image1d_buffer_t line, read_only image1d_array_t lines, global uint4* out) {
      out[0] = read_imageui(line, 1) + read_imageui(lines, (int2)(0, 2)); })");
  EXPECT_TRUE(
      exits_with(launch({"kernel", file, "--global=1", "--arg=image:bgra-uint8:2:iota",
                         "--arg=image:rgba-uint8:1x3:iota", "--arg=zeros:1", "--expect",
                         "out=" + folder.write("out", raw<std::uint32_t>({14, 14, 14, 18}))}),
                 0));
}

}  // namespace
}  // namespace gpx::test
