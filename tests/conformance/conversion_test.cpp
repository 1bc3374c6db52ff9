#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <functional>

#include "tests/support/builtin_test.hpp"
#include "tests/support/float_model.hpp"

namespace gpx::test {
namespace {

struct ConversionCase {
  std::string expression;
  std::function<std::uint64_t(double x)> expected;
};

constexpr std::array rounding_modes{"_rte", "_rtz", "_rtp", "_rtn"};

/// Ties, and the numbers around the limits of each type.
std::vector<double> values_to_convert() {
  auto values = float_format.special_values();
  for (const int exponent : {-25, -14, 0, 7, 8, 11, 15, 16, 24, 31, 32, 53, 63, 64, 128}) {
    for (const double factor : {1.0, 1 - 0x1p-53, 1 - 0x1p-24, 1 - 0x1p-12, 1 + 0x1p-11, 1.3}) {
      values.insert(values.end(), {std::ldexp(factor, exponent), -std::ldexp(factor, exponent)});
    }
  }
  return values;
}

std::uint64_t saturated(Exact whole, int bits, bool is_signed) {
  const auto end = std::ldexp(1.0L, is_signed ? bits - 1 : bits);
  const auto value = std::isnan(whole) ? 0 : std::clamp(whole, is_signed ? -end : 0, end - 1);
  return value < 0 ? static_cast<std::uint64_t>(static_cast<std::int64_t>(value))
                   : static_cast<std::uint64_t>(value);
}

class Conversions : public BuiltinTest {
 protected:
  [[nodiscard]] std::vector<FloatFormat> formats() const {
    return has("cl_khr_fp16") ? std::vector{half_format, float_format, double_format}
                              : std::vector{float_format, double_format};
  }

  void expect_results(const std::vector<ConversionCase>& cases,
                      const std::vector<double>& values) const {
    const auto results = evaluate<std::uint64_t>(
        "ulong", "double x = as_double(*in); ushort4 bits; half* stored = (half*)&bits;", cases,
        values);
    for (std::size_t row = 0; row < cases.size(); ++row) {
      for (std::size_t at = 0; at < values.size(); ++at) {
        if (const auto expected = cases[row].expected(values[at]); results[row][at] != expected) {
          ADD_FAILURE() << fmt::format("{} is {:#x}, not {:#x}, for x = {}", cases[row].expression,
                                       results[row][at], expected, values[at]);
          break;
        }
      }
    }
  }
};
// An OpenCL runtime has a library of its own, for which gpx does not answer.
GPX_IN_OPENCL_C_ON(Conversions, "hip");

TEST_P(Conversions, ToIntegersSaturateInEveryMode) {
  const std::vector<std::pair<std::string, int>> types{{"char", 8},    {"uchar", 8}, {"short", 16},
                                                       {"ushort", 16}, {"int", 32},  {"uint", 32},
                                                       {"long", 64},   {"ulong", 64}};
  std::vector<ConversionCase> cases;
  for (const auto& from : formats()) {
    for (const auto& type : types) {
      for (const auto* mode : rounding_modes) {
        cases.push_back(
            {fmt::format("convert_{}_sat{}(convert_{}(x))", type.first, mode, from.name),
             [=](double x) {
               return saturated(rounded_to_whole(from.rounded(x), mode), type.second,
                                type.first[0] != 'u');
             }});
      }
    }
  }
  // The compiler works this one out itself.
  cases.push_back({"convert_int_sat(1e20f)", [](double) { return INT32_MAX; }});
  auto values = values_to_convert();
  // AMD's library makes a NaN the lowest number, where OpenCL asks for 0.
  std::erase_if(values, [&](double x) { return is_on_amd() && std::isnan(x); });
  expect_results(cases, values);
}

TEST_P(Conversions, ToFloatsRoundInEveryMode) {
  std::vector<ConversionCase> cases;
  const auto add = [&](const std::string& expression, const FloatFormat& to, const char* mode,
                       Exact (*operand)(double)) {
    cases.push_back({"as_ulong((double)(" + expression + "))", [=](double x) {
                       return std::bit_cast<std::uint64_t>(to.rounded(operand(x), mode));
                     }});
  };
  const auto as_it_is = [](double x) -> Exact { return x; };
  const auto as_float = [](double x) -> Exact { return float_format.rounded(x); };
  const auto as_long = [](double x) -> Exact { return std::bit_cast<std::int64_t>(x); };
  const auto as_uint = [](double x) -> Exact { return std::bit_cast<std::uint64_t>(x) >> 32U; };
  for (const auto* mode : rounding_modes) {
    for (const auto& to : formats()) {
      const auto convert = fmt::format("convert_{}{}", to.name, mode);
      add(convert + "(x)", to, mode, as_it_is);
      // Before ROCm 6.4, AMD's library clamps a long to a short on its way to a half.
      if (!is_on_amd() || to.name != "half") {
        add(convert + "(as_long(x))", to, mode, as_long);
      }
      add(convert + "(as_uint2(x).hi)", to, mode, as_uint);
    }
    add(fmt::format("vstore_half{}(x, 1, stored), vload_half(1, stored)", mode), half_format, mode,
        as_it_is);
    add(fmt::format("vstorea_half4{}((float4)(0, 0, x, 0), 0, stored), vload_half3(0, stored).z",
                    mode),
        half_format, mode, as_float);
  }
  auto values = values_to_convert();
  std::erase_if(values, [](double x) { return std::isnan(x); });
  expect_results(cases, values);
}

}  // namespace
}  // namespace gpx::test
