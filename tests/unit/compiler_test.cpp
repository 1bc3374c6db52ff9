#include <gtest/gtest.h>

#include <algorithm>

#include "src/base/text.hpp"
#include "src/compiler/compile.hpp"
#include "tests/support/expect_error.hpp"
#include "tests/support/folder.hpp"

namespace gpx::compiler {
namespace {

/// Real compilers, with no GPU.
class Hiprtc : public ::testing::TestWithParam<std::string> {
 protected:
  static std::vector<backend::KernelDescription> kernels_of(const std::string& text) {
    return compile({.language = Language::hip, .name = "x.hip", .text = text}, GetParam())
        .description.kernels;
  }
};
INSTANTIATE_TEST_SUITE_P(For, Hiprtc, ::testing::ValuesIn(base::split(HIPRTC_TARGETS, ',')),
                         [](const auto& target) { return target.param; });

TEST_P(Hiprtc, ReadsTypesFromACxxSymbol) {
  const auto built = kernels_of(R"(
    #include <hip/hip_runtime.h>
    #include <gpx/kernel.h>
    template <class A, class B> struct Pair { A a; B b; };
    namespace image {
    __global__ void __launch_bounds__(128) blur(const float4* in, uint64_t n, Pair<int, double> p,
                                                gpx::Local<short> tile, gpx::Grid grid) {
      __shared__ int own[10];
      own[threadIdx.x] = n;
      __syncthreads();
      tile[grid.global_id(0)] = own[p.a];
    }})");
  ASSERT_EQ(built.size(), 1U);
  const auto& info = built[0].info;
  EXPECT_EQ(info.name, "image::blur");
  EXPECT_TRUE(built[0].takes_grid);
  EXPECT_EQ(info.max_group_size, 128U);
  EXPECT_GE(info.local_bytes, 40U);
  EXPECT_GT(info.registers, 0U);
  ASSERT_EQ(info.parameters.size(), 4U);
  EXPECT_EQ(info.parameters[0].type_name, "float4 const*");
  EXPECT_EQ(info.parameters[1].kind, ParameterKind::value);
  EXPECT_EQ(info.parameters[1].scalar, ScalarType::uint64);
  EXPECT_EQ(info.parameters[2].size, 16U);
  EXPECT_EQ(info.parameters[3].kind, ParameterKind::local_memory);
  EXPECT_EQ(info.parameters[3].scalar, ScalarType::int16);
}

TEST_P(Hiprtc, ReadsSizesOfAnExternCKernel) {
  const auto built = kernels_of("extern \"C\" __global__ void k(int* p, char c, double4 v) {}");
  ASSERT_EQ(built.size(), 1U);
  std::vector<std::size_t> sizes;
  std::ranges::transform(built[0].info.parameters, std::back_inserter(sizes), &Parameter::size);
  EXPECT_EQ(sizes, (std::vector<std::size_t>{8, 1, 32}));
}

TEST_P(Hiprtc, TakesHeadersWithAByteOrderMark) {
  const test::Folder folder;
  std::filesystem::create_directory(folder / "sub");
  folder.write("size.h", "#error the one beside the includer comes first");
  folder.write("sub/size.h", "\xef\xbb\xbf#pragma once\r\nconstexpr int size = 96;\r\n");
  folder.write("sub/all.h", "\xef\xbb\xbf#include \"size.h\"\r\n#include <gpx/image.h>\r\n");
  const auto object = compile({.language = Language::hip,
                               .name = "x.hip",
                               .text = "#include \"sub/all.h\"\n#include <sub/size.h>\n"
                                       "__global__ void __launch_bounds__(size) k(gpx::Image2D) {}",
                               .include_directories = {folder.path()}},
                              GetParam());
  EXPECT_EQ(object.description.kernels.at(0).info.max_group_size, 96U);
}

TEST_P(Hiprtc, ReportsErrorsWithTheLog) {
  GPX_EXPECT_ERROR(build, kernels_of("int x = missing_name;"), "x.hip", GetParam(), "missing_name");
  GPX_EXPECT_ERROR(build, compile({}, GetParam() + "99"), "does not build");
  GPX_EXPECT_REFUSED(compile({}, "x86"), "unknown target");
}

}  // namespace
}  // namespace gpx::compiler
