#include "tests/support/device_test.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/programs.hpp"

namespace gpx::test {
namespace {

template <class T>
std::string as_stored(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

class KernelData : public ::testing::TestWithParam<Target> {
 protected:
  [[nodiscard]] static bool is_opencl_c() { return GetParam().language == Language::opencl_c; }

  base::ProcessOutput launch(const std::string& source, Words more) {
    const auto file = folder.write(is_opencl_c() ? "k.cl" : "k.hip",
                                   in_either_language(GetParam().language) + source);
    more.insert(more.begin(),
                {"kernel", file, "--global=2", "--quick", "--device", GetParam().selector});
    return run("bin/gpx-run", more);
  }

  Folder folder;
};
GPX_ON_EVERY_TARGET(KernelData);

TEST_P(KernelData, TypedefsAreResolvedAndFilesConverted) {
  ASSERT_TRUE(exits_with(launch("KERNEL void k(GLOBAL long* x) { x[ID(0)] += 5; }",
                                {"--arg=iota:2", "--save=x=" + folder / "x.npy"}),
                         0));
  const auto longs = folder.write("longs.dat", folder.read("x.npy"));
  EXPECT_TRUE(exits_with(launch(R"(
    typedef float real; typedef const real input; typedef float2 pair; typedef unsigned int count;
    struct opaque;
    KERNEL void k(GLOBAL pair* y, GLOBAL input* x, GLOBAL struct opaque* unused, count n, pair p) {
      y[ID(0)].x = x[ID(0)]; y[ID(0)].y = n > 3000000000u ? p.y : 0; })",
                                {"--arg=zeros:2", "--arg=@" + longs, "--arg=null",
                                 "--arg=4000000000", "--arg=1,2.5", "--save=y=" + folder / "y"}),
                         0));
  EXPECT_EQ(folder.read("y"), as_stored<float>({5, 2.5, 6, 2.5}));
}

TEST_P(KernelData, ThreeLaneVectorsHaveTheirLanguagesStride) {
  EXPECT_TRUE(exits_with(
      launch("KERNEL void k(GLOBAL float* y, GLOBAL float3* x) { y[ID(0)] = x[ID(0)].y; }",
             {"--arg=zeros:2", "--arg=iota:2", "--save=y=" + folder / "y"}),
      0));
  EXPECT_EQ(folder.read("y"), as_stored<float>({1, 4}));
}

TEST_P(KernelData, StructsAreTypedByTheirFields) {
  const std::string source = R"(
    typedef struct { char tag; float2 v; } Item;
    KERNEL void k(GLOBAL Item* x, Item step) { x[ID(0)].v.y += step.tag * step.v.x; })";
  const std::string item = "--arg={char tag; float2 v}:";
  ASSERT_TRUE(exits_with(
      launch(source, {item + "iota:2", item + "2,{0.25,0}", "--save=x=" + folder / "x.npy"}), 0));
  const auto wrong =
      launch(source, {item + "iota:2", item + "3,{0.25,0}", "--expect=x=" + folder / "x.npy"});
  EXPECT_TRUE(exits_with(wrong, 1));
  EXPECT_TRUE(mentions(wrong.errors, {"x[0].v.s1 is 2.75", "has 2.5"}));
  EXPECT_TRUE(fails_in_one_line(launch(source, {item + "iota:2", "--arg={char, float[2]}:1,2,3"}),
                                2, {"take 12 bytes", "takes 16"}));
  if (is_opencl_c()) {
    EXPECT_TRUE(fails_in_one_line(launch(source, {"--arg={char, float[2]}:iota:2", item + "1,2,3"}),
                                  2, {"take 12 bytes", "takes 16"}));
  }
}

TEST_P(KernelData, ImagesAreSavedAndReadAsPng) {
  if (!is_opencl_c()) {
    GTEST_SKIP() << "the kernels are OpenCL C";
  }
  const auto png = folder / "o.png";
  ASSERT_TRUE(exits_with(launch(R"(kernel void k(write_only image2d_t o) {
      write_imageui(o, (int2)(get_global_id(0), 0), (uint4)(get_global_id(0), 2, 3, 4)); })",
                                {"--arg=image:rgba-uint8:2x1", "--save=o=" + png}),
                         0));
  EXPECT_TRUE(folder.read("o.png").starts_with("\x89PNG"));
  const std::string reader = R"(kernel void k(read_only image2d_t in, global uint4* y) {
      y[get_global_id(0)] = read_imageui(in, (int2)(get_global_id(0), 0)); })";
  const auto image = "--arg=image:rgba-uint8:2x1:@" + png;
  EXPECT_TRUE(exits_with(launch(reader, {image, "--arg=zeros:2", "--save=y=" + folder / "y"}), 0));
  EXPECT_EQ(folder.read("y"), as_stored<int>({0, 2, 3, 4, 1, 2, 3, 4}));
  EXPECT_TRUE(
      fails_in_one_line(launch(reader, {image, "--arg=zeros:2", "--save=y=" + folder / "y.png"}), 2,
                        {"only for a 2D image"}));
}

}  // namespace
}  // namespace gpx::test
