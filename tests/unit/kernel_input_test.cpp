#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "src/hal/type_names.hpp"
#include "tests/support/expect_error.hpp"
#include "workloads/common/random_bytes.hpp"
#include "workloads/kernel/data/argument.hpp"
#include "workloads/kernel/data/comparison.hpp"
#include "workloads/kernel/source/scan.hpp"

namespace gpx::workloads::kernel {
namespace {

using enum ScalarType;
using Numbers = std::vector<Number>;

Argument parse(const std::string& text, ParameterKind kind, ScalarType scalar,
               std::size_t lanes = 1) {
  Parameter parameter;
  parameter.kind = kind;
  parameter.scalar = scalar;
  parameter.lanes = lanes;
  return parse_argument(
      text, parameter,
      {.seed = 1,
       .max_bytes = 4 << 20,
       .names = {{"N", "8"}, {"ZERO", "0"}, {"ALPHA", "(-2.5f)"}, {"BETA", "ALPHA"}}});
}

Numbers numbers_in(const Argument& argument) {
  Numbers numbers;
  for (std::size_t index = 0;
       index < argument.data.bytes.size() / backend::size_of(argument.data.scalar); ++index) {
    numbers.push_back(load(argument.data.scalar, argument.data.bytes, index));
  }
  return numbers;
}

TEST(KernelArgument, ValuesMustFitTheirType) {
  constexpr auto value = ParameterKind::value;
  EXPECT_EQ(numbers_in(parse("-128, 0x7f", value, int8, 2)), (Numbers{-128, 127}));
  EXPECT_EQ(numbers_in(parse("18446744073709551615", value, uint64)),
            Numbers{18446744073709551615.0L});
  EXPECT_EQ(numbers_in(parse("1,2,0.5", value, float16, 3)), (Numbers{1, 2, 0.5, 0}));
  GPX_EXPECT_REFUSED(parse("128", value, int8), "from -128 to 127");
  GPX_EXPECT_REFUSED(parse("2.5", value, int32), "whole number");
  GPX_EXPECT_REFUSED(parse("1e39", value, float32), "a float can hold");
  GPX_EXPECT_REFUSED(parse("1,2", value, float32, 4), "must have 4");
}

TEST(KernelArgument, BuffersAreGeneratedInElements) {
  constexpr auto buffer = ParameterKind::buffer;
  EXPECT_EQ(numbers_in(parse("iota:2", buffer, int16, 2)), (Numbers{0, 1, 2, 3}));
  const auto [low, high] =
      std::ranges::minmax(numbers_in(parse("int:random:500:-1:3", buffer, unknown)));
  EXPECT_EQ(low, -1);
  EXPECT_EQ(high, 3);
  GPX_EXPECT_REFUSED(parse("zeros:4", buffer, unknown), "put the type first");
  EXPECT_THROW(parse("zeros:1G", buffer, float32), OutOfMemory);
  GPX_EXPECT_REFUSED(parse("2.5", buffer, float32), "random:N");
}

TEST(KernelArgument, ValuesTakeExpressions) {
  constexpr auto value = ParameterKind::value;
  EXPECT_EQ(numbers_in(parse("N*2,min(N,3),-N,1K", value, int32, 4)), (Numbers{16, 3, -8, 1024}));
  EXPECT_EQ(numbers_in(parse("BETA,-ALPHA,N/2,1e-0", value, float32, 4)),
            (Numbers{-2.5, 2.5, 4, 1}));
  GPX_EXPECT_REFUSED(parse("1/N", value, float32), "drops a remainder");
  GPX_EXPECT_REFUSED(parse("2.5*N", value, float32), "only integers");
  GPX_EXPECT_REFUSED(parse("ALPHA", value, int32), "whole number");
  GPX_EXPECT_REFUSED(parse("M", value, int32), "'M'");
  EXPECT_THROW(parse("N/ZERO", value, int32), NoValue);
  EXPECT_THROW(parse("N*N*N", value, int8), NoValue);
}

TEST(KernelArgument, SizesAndBoundsTakeExpressions) {
  EXPECT_EQ(numbers_in(parse("random:(N>4?2:1):N:N", ParameterKind::buffer, int32)),
            (Numbers{8, 8}));
  EXPECT_EQ(parse("local:N*4", ParameterKind::local_memory, float32).local_bytes, 32U);
  EXPECT_EQ(parse("image:r-uint8:N,N/2:iota", ParameterKind::image, unknown).data.shape,
            (std::vector<std::size_t>{4, 8}));
  EXPECT_THROW(parse("zeros:N-8", ParameterKind::buffer, int32), NoValue);
}

TEST(KernelArgument, ASeedGivesTheValuesOfExtendedArithmetic) {
  for (const auto& [type, low, high] : {std::tuple<ScalarType, Number, Number>{float32, 0, 1},
                                        {float32, -0.1, 1e3},
                                        {float16, -1, 1},
                                        {float64, -0.1, 3},
                                        {int32, -7, 1e9},
                                        {int64, -0x1p50L, 0x1p50L},
                                        {uint64, 0, 0x1p63L}}) {
    const bool is_float = backend::is_floating_point(type);
    const auto bounds = high == 1 && low == 0 ? ""
                                              : ":" + to_text(is_float ? float64 : type, low) +
                                                    ":" + to_text(is_float ? float64 : type, high);
    const auto actual = parse("random:512K" + bounds, ParameterKind::buffer, type).data.bytes;
    auto expected = actual;
    for (std::size_t index = 0; index < 512 * std::size_t{1024}; ++index) {
      const auto fraction = static_cast<Number>(scramble(scramble(1) + index + 1) >> 11) * 0x1p-53L;
      store(type, expected, index,
            low + (is_float ? fraction * (high - low) : std::floor(fraction * (high - low + 1))));
    }
    EXPECT_EQ(first_difference(actual, expected), std::nullopt) << bounds;
  }
}

TEST(KernelArgument, AnAddressInABinarySaysNothingOfTheElements) {
  const Parameter address{.scalar = uint64, .size = 8};
  GPX_EXPECT_REFUSED(parse_argument("random:4", address, {.max_bytes = 64}), "put the type first");
  EXPECT_EQ(parse_argument("7", address, {}).data.bytes.size(), 8U);
}

TEST(KernelArgument, ThreeLanesArePaddedOnlyInOpenClC) {
  const Parameter points{.kind = ParameterKind::buffer, .scalar = float32, .lanes = 3};
  EXPECT_EQ(parse_argument("iota:2", points, {.max_bytes = 64}).data.bytes.size(), 32U);
  EXPECT_EQ(
      numbers_in(parse_argument("iota:2", points, {.max_bytes = 64, .language = Language::hip})),
      (Numbers{0, 1, 2, 3, 4, 5}));
  GPX_EXPECT_REFUSED(check_twin_parameter(points, points), "12 bytes", "float4*");
}

TEST(KernelStruct, FieldsAreAlignedAsInOpenClC) {
  const auto offsets = [](const std::string& type) {
    const auto data = parse(type + ":zeros:1", ParameterKind::buffer, unknown).data;
    std::string text;
    for (const auto& run : runs_of(data)) {
      text += run.path + "@" + std::to_string(run.offset) + " ";
    }
    return text + std::to_string(data.size);
  };
  EXPECT_EQ(offsets("{char c; float3 p; unsigned short a, b[N];}"), ".c@0 .p@16 .a@32 .b@34 64");
  EXPECT_EQ(offsets("{char, {double x, char y} in[2]}"),
            ".f0@0 .in[0].x@8 .in[0].y@16 .in[1].x@24 .in[1].y@32 40");
  EXPECT_EQ(offsets("packed{char, int}"), ".f0@0 .f1@1 5");
  GPX_EXPECT_REFUSED(offsets("{real x}"), "'real x'");
  GPX_EXPECT_REFUSED(offsets("{int x, x}"), "two fields");
  GPX_EXPECT_REFUSED(offsets("{int x"), "in braces");
}

TEST(KernelStruct, MustHaveTheCompilersSize) {
  GPX_EXPECT_REFUSED(
      parse_argument("{float, int}:1,2", {.kind = ParameterKind::value, .size = 16}, {}),
      "take 8 bytes", "takes 16");
  const Parameter buffer{.kind = ParameterKind::buffer, .element_size = 16};
  GPX_EXPECT_REFUSED(parse_argument("{float, int}:zeros:2", buffer, {.max_bytes = 64}), "takes 16");
  EXPECT_EQ(parse_argument("zeros:2", buffer, {.max_bytes = 64}).data.bytes.size(), 32U);
  GPX_EXPECT_REFUSED(parse_argument("random:2", buffer, {.max_bytes = 64}), "put the type first");
}

TEST(KernelStruct, IsComparedByFieldsWithoutPadding) {
  const auto value = [](const std::string& numbers) {
    return parse("{char tag; float w[2]}:" + numbers, ParameterKind::value, unknown).data;
  };
  const auto expected = value("N,{1,1000}");
  auto close = value("8,1,1000.5").bytes;
  close[1] = std::byte{0xff};
  EXPECT_EQ(compare(expected, close, expected.bytes, 1e-3, "x", "it"), "");
  EXPECT_EQ(compare(expected, close, expected.bytes, 0, "x", "it"),
            "x[0].w[1] is 1000.5, but it has 1000 (1 of 3 values differ)");
  EXPECT_EQ(compare(expected, value("9,2,1000").bytes, expected.bytes, 0.5, "x", "it"),
            "x[0].tag is 9, but it has 8 (2 of 3 values differ)");
}

TEST(KernelComparison, FindsTheFirstMismatchOfALargeArray) {
  const auto expected = parse("iota:1M", ParameterKind::buffer, float32).data;
  auto actual = expected.bytes;
  store(float32, actual, 1000000, 0);
  store(float32, actual, 5, 6);
  EXPECT_EQ(compare(expected, actual, expected.bytes, 1e-5, "x", "it"),
            "x[5] is 6, but it has 5 (2 of 1048576 values differ)");
}

TEST(KernelComparison, AllNanCountsOnlyWhatChanged) {
  const auto before = parse("1,2", ParameterKind::value, float32, 2).data;
  const auto becomes_nan = [&](const std::string& after) {
    return is_all_nan(before, before.bytes,
                      parse(after, ParameterKind::value, float32, 2).data.bytes);
  };
  EXPECT_TRUE(becomes_nan("1,nan"));
  EXPECT_FALSE(becomes_nan("nan,3"));
  EXPECT_FALSE(becomes_nan("1,2"));
}

TEST(KernelSignature, HipParametersAreNamedFromTheOneDefinition) {
  const auto names = [](std::string_view source) {
    KernelInfo kernel;
    kernel.name = "k";
    kernel.parameters.resize(2);
    const auto parameters = with_parameter_names(kernel, source).parameters;
    return parameters[0].name + "," + parameters[1].name;
  };
  EXPECT_EQ(
      names("void k(int*, int); // k(x, y) {\nvoid k(Pair<a, b> p[2] /* , z */, int n = N) {}"),
      "p,n");
  EXPECT_EQ(names("void k(PARAMETERS) {}"), ",");
  EXPECT_EQ(names("#if A\nvoid k(int a, int b) {\n#else\nvoid k(int b, int a) {"), ",");
}

TEST(KernelComparison, FloatsHaveAToleranceAndIntegersNone) {
  const auto differs = [](const std::string& actual, const std::string& expected, ScalarType type) {
    const auto data = parse(actual, ParameterKind::value, type, 2).data;
    return compare(data, data.bytes, parse(expected, ParameterKind::value, type, 2).data.bytes,
                   1e-3, "x", "it");
  };
  EXPECT_EQ(differs("1000.5,nan", "1000,nan", float32), "");
  EXPECT_EQ(differs("1,nan", "1,2", float32),
            "x[0].s1 is nan, but it has 2 (1 of 2 values differ)");
  EXPECT_NE(differs("1e-9,0", "2e-9,0", float32), "");
  EXPECT_NE(differs("1,1e38", "1,inf", float32), "");
  EXPECT_NE(differs("1000000,0", "1000001,0", int32), "");
}

}  // namespace
}  // namespace gpx::workloads::kernel
