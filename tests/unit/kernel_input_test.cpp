#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "tests/support/expect_error.hpp"
#include "workloads/kernel/data/argument.hpp"
#include "workloads/kernel/data/comparison.hpp"
#include "workloads/kernel/data/npy.hpp"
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
  return parse_argument(text, parameter, {.seed = 1, .max_bytes = 1 << 20});
}

Numbers numbers_in(const Argument& argument) {
  Numbers numbers;
  for (std::size_t index = 0; index < argument.data.scalars(); ++index) {
    numbers.push_back(load(argument.data.scalar, argument.data.bytes, index));
  }
  return numbers;
}

std::string npy_with(const std::string& header, const std::string& data) {
  return std::string{"\x93NUMPY\1\0", 8} + static_cast<char>(header.size()) + '\0' + header + data;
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

TEST(Npy, HasTheBytesThatNumPyWrites) {
  std::string header = "{'descr': '<i2', 'fortran_order': False, 'shape': (2, 1), }";
  header.resize(117, ' ');
  const auto file = npy_with(header + '\n', "abcd");
  EXPECT_EQ(format_npy({int16, {2, 1}, "abcd"}), file);
  const auto array = parse_npy(file, "f");
  EXPECT_EQ(array.scalar, int16);
  EXPECT_EQ(array.shape, (std::vector<std::size_t>{2, 1}));
  EXPECT_EQ(array.data, "abcd");
}

TEST(Npy, WhatWouldBeMisreadIsRefused) {
  GPX_EXPECT_REFUSED(parse_npy(npy_with("{'descr': '>i2', 'shape': (2,)}", "abcd"), "f"),
                     "little-endian");
  GPX_EXPECT_REFUSED(
      parse_npy(npy_with("{'descr': '|u1', 'fortran_order': True, 'shape': (2, 2)}", "abcd"), "f"),
      "Fortran");
  GPX_EXPECT_REFUSED(parse_npy(npy_with("{'descr': '<f4', 'shape': (2,)}", "abcd"), "f"),
                     "has 4 bytes", "needs 8");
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
