#include <fmt/format.h>

#include <cmath>
#include <functional>
#include <numbers>
#include <random>

#include "tests/support/builtin_test.hpp"
#include "tests/support/float_model.hpp"

namespace gpx::test {
namespace {

struct Operands {
  double x, y, n;
};

struct MathsCase {
  std::string expression;
  double ulp;  ///< OpenCL's bound for float and double.
  std::function<Exact(Exact x, Exact y, int n)> exact;
};

#define OF_X(...) \
  [](Exact x, [[maybe_unused]] Exact y, [[maybe_unused]] int n) -> Exact { return __VA_ARGS__; }
#define AS_IN_C(name, ulp) {#name "(x)", ulp, OF_X(std::name(x))}
#define OF_TWO_AS_IN_C(name, ulp) {#name "(x, y)", ulp, OF_X(std::name(x, y))}

constexpr Exact half_turn = std::numbers::pi_v<Exact>;

Exact exact_sinpi(Exact x) {
  const auto turn = std::remainder(x, 2);
  const auto near_zero = std::abs(turn) > 0.5 ? std::copysign(1, turn) - turn : turn;
  return near_zero == 0 ? std::copysign(0, x) : std::sin(half_turn * near_zero);
}

Exact exact_cospi(Exact x) {
  return exact_sinpi(0.5 - std::abs(std::remainder(x, 2)));
}

Exact exact_powr(Exact x, Exact y) {
  const bool is_undefined = std::isnan(x) || std::isnan(y) || x < 0 ||
                            (y == 0 && (x == 0 || std::isinf(x))) || (x == 1 && std::isinf(y));
  return is_undefined ? NAN : std::pow(std::abs(x), y);
}

Exact exact_rootn(Exact x, int n) {
  if (n == 0 || (x < 0 && n % 2 == 0)) {
    return NAN;
  }
  return std::copysign(std::pow(std::abs(x), 1.0L / n), n % 2 == 0 ? 1 : x);
}

Exact exact_direction(Exact x, Exact y) {
  if (std::isnan(y)) {
    return y;
  }
  if (std::isinf(x) || std::isinf(y)) {
    return std::isinf(x) ? std::copysign(std::isinf(y) ? std::sqrt(0.5L) : 1, x) : x * 0;
  }
  return x == 0 ? x : x / std::hypot(x, y);
}

std::vector<MathsCase> maths_cases() {
  return {AS_IN_C(acos, 4),
          AS_IN_C(acosh, 4),
          AS_IN_C(asin, 4),
          AS_IN_C(asinh, 4),
          AS_IN_C(atan, 5),
          AS_IN_C(atanh, 5),
          AS_IN_C(cbrt, 2),
          AS_IN_C(ceil, 0),
          AS_IN_C(cos, 4),
          AS_IN_C(cosh, 4),
          AS_IN_C(erf, 16),
          AS_IN_C(erfc, 16),
          AS_IN_C(exp, 3),
          AS_IN_C(exp2, 3),
          AS_IN_C(expm1, 3),
          AS_IN_C(fabs, 0),
          AS_IN_C(floor, 0),
          AS_IN_C(log, 3),
          AS_IN_C(log10, 3),
          AS_IN_C(log1p, 2),
          AS_IN_C(log2, 3),
          AS_IN_C(logb, 0),
          AS_IN_C(rint, 0),
          AS_IN_C(round, 0),
          AS_IN_C(sin, 4),
          AS_IN_C(sinh, 4),
          AS_IN_C(sqrt, 3),
          AS_IN_C(tan, 5),
          AS_IN_C(tanh, 5),
          AS_IN_C(tgamma, 16),
          AS_IN_C(trunc, 0),
          OF_TWO_AS_IN_C(atan2, 6),
          OF_TWO_AS_IN_C(fdim, 0.5),
          OF_TWO_AS_IN_C(fmod, 0),
          OF_TWO_AS_IN_C(hypot, 4),
          OF_TWO_AS_IN_C(pow, 16),
          OF_TWO_AS_IN_C(remainder, 0),
          {"x / y", 2.5, OF_X(x / y)},
          {"1 / sqrt(fabs(x))", 5.5, OF_X(1 / std::sqrt(std::abs(x)))},
          {"copysign(x, isnan(y) ? (T)1 : y)", 0, OF_X(std::copysign(x, std::isnan(y) ? 1 : y))},
          {"rsqrt(x)", 2, OF_X(1 / std::sqrt(x))},
          {"exp10(x)", 3, OF_X(std::pow(10.0L, x))},
          {"acospi(x)", 5, OF_X(std::acos(x) / half_turn)},
          {"asinpi(x)", 5, OF_X(std::asin(x) / half_turn)},
          {"atanpi(x)", 5, OF_X(std::atan(x) / half_turn)},
          {"atan2pi(x, y)", 6, OF_X(std::atan2(x, y) / half_turn)},
          {"sinpi(x)", 4, OF_X(exact_sinpi(x))},
          {"cospi(x)", 4, OF_X(exact_cospi(x))},
          {"tanpi(x)", 6, OF_X(exact_sinpi(x) / exact_cospi(x))},
          {"pow(x, (T)2)", 16, OF_X(x * x)},
          {"pow(x, (T)15)", 16, OF_X(std::pow(x, 15.0L))},
          {"pown(x, n)", 16, OF_X(std::pow(x, Exact(n)))},
          {"powr(x, y)", 16, OF_X(exact_powr(x, y))},
          {"rootn(x, n)", 16, OF_X(exact_rootn(x, n))},
          {"ldexp(x, n)", 0.5, OF_X(std::ldexp(x, std::clamp(n, -4000, 4000)))},
          {"frexp(x, &whole)", 0, OF_X(std::frexp(x, &n))},
          {"isfinite(x) ? whole : 0", 0, OF_X(std::isfinite(x) && x != 0 ? std::ilogb(x) + 1 : 0)},
          {"modf(x, &part)", 0, OF_X(std::modf(x, &y))},
          {"part", 0, OF_X(std::trunc(x))},
          {"sincos(x, &part)", 4, OF_X(std::sin(x))},
          {"part", 4, OF_X(std::cos(x))},
          {"lgamma_r(x, &whole), x < 0 && x != floor(x) ? whole : 0", 0,
           OF_X(x < 0 && x != std::floor(x) ? 1 + 2 * std::fmod(std::floor(x), 2) : 0)},
          {"length((T2)(x, y))", 4, OF_X(std::isnan(x) || std::isnan(y) ? NAN : std::hypot(x, y))},
          {"normalize((T2)(x, y)).x", 4, OF_X(exact_direction(x, y))}};
}

/// Every pair of special values, then numbers of every size, and many of an everyday size.
std::vector<Operands> operands_in(const FloatFormat& format) {
  const std::array counts{0, 1, 2, 3, -1, -2, 7, 15, 16, -33, 200, (1 << 28) + 15, INT32_MIN};
  std::vector<Operands> operands;
  const auto add = [&](Exact x, Exact y) {
    operands.push_back({format.rounded(x), format.rounded(y),
                        static_cast<double>(counts.at(operands.size() % counts.size()))});
  };
  for (const auto x : format.special_values()) {
    for (const auto y : format.special_values()) {
      add(x, y);
    }
  }
  std::mt19937 random{1};  // NOLINT(cert-msc32-c, cert-msc51-cpp, bugprone-random-generator-seed)
  std::uniform_real_distribution<Exact> fraction{-2, 2};
  while (operands.size() < 2048) {
    const int reach = operands.size() % 4 == 0 ? format.highest_exponent : 5;
    std::uniform_int_distribution exponent{-reach, reach};
    const auto next = [&] { return std::ldexp(fraction(random), exponent(random)); };
    const auto x = next();
    add(x, next());
  }
  return operands;
}

/// Where AMD's libraries miss OpenCL's bounds. gpx gives what AMD's OpenCL gives.
bool is_known_of_amd(const FloatFormat& format, const std::string& expression, double x,
                     double result, Exact exact) {
  const auto name = expression.substr(0, expression.find('('));
  const bool has_wrong_sign_of_zero = result == 0 && exact == 0;
  const bool is_denormal = std::abs(x) < std::ldexp(1, format.lowest_exponent);
  return has_wrong_sign_of_zero || (is_denormal && name.ends_with("sqrt")) || name == "tgamma" ||
         (format.name == "half" && (name == "atan2" || name == "length" || name == "normalize"));
}

class Maths : public BuiltinTest {
 protected:
  void expect_within_bounds(const FloatFormat& format, const std::vector<MathsCase>& cases,
                            const std::vector<Operands>& operands,
                            const std::string& options = {}) const {
    const auto results = evaluate<double>(
        "double",
        fmt::format("typedef {0} T; typedef {0}2 T2; T x = in[0], y = in[1], part; "
                    "int n = in[2], whole;",
                    format.name),
        cases, operands, options);
    for (std::size_t row = 0; row < cases.size(); ++row) {
      for (std::size_t at = 0; at < operands.size(); ++at) {
        const auto [x, y, n] = operands[at];
        const auto exact = cases[row].exact(x, y, static_cast<int>(n));
        if (format.error_in_ulp(results[row][at], exact) > cases[row].ulp &&
            !(is_on_amd() &&
              is_known_of_amd(format, cases[row].expression, x, results[row][at], exact))) {
          ADD_FAILURE() << fmt::format("{} {} is {}, not {}, for x = {}, y = {}, n = {}",
                                       format.name, cases[row].expression, results[row][at],
                                       static_cast<double>(exact), x, y, n);
          break;
        }
      }
    }
  }

  /// From 1/64 to 3, where an approximation is of use.
  static std::vector<Operands> everyday_operands() {
    std::vector<Operands> operands;
    for (int step = 1; step <= 192; ++step) {
      operands.push_back({step / 64.0, 3 - (step / 128.0), 0});
    }
    return operands;
  }
};
// An OpenCL runtime has a library of its own, for which gpx does not answer.
GPX_IN_OPENCL_C_ON(Maths, "hip");

TEST_P(Maths, FloatsKeepTheirBounds) {
  expect_within_bounds(float_format, maths_cases(), operands_in(float_format));
}

TEST_P(Maths, DoublesKeepTheirBounds) {
  expect_within_bounds(double_format, maths_cases(), operands_in(double_format));
}

TEST_P(Maths, HalvesKeepTheirBounds) {
  if (!has("cl_khr_fp16")) {
    GTEST_SKIP() << "no cl_khr_fp16";
  }
  auto cases = maths_cases();
  for (auto& next : cases) {
    next.ulp = std::min(next.ulp, next.ulp < 16 ? 2.0 : 4.0);
  }
  cases.insert(cases.end(),
               {{"x * y", 0.5, OF_X(x * y)},
                {"fma(x, y, x)", 0.5, OF_X(std::fma(x, y, x))},
                {"fabs(fmin((half3)(y, y, x), y).z)", 0, OF_X(std::abs(std::fmin(x, y)))},
                {"isless((half4)x, (half4)y).w", 0, OF_X(x < y ? -1 : 0)},
                {"isnormal(x)", 0, OF_X(std::isfinite(x) && std::abs(x) >= 0x1p-14 ? 1 : 0)},
                {"select((T2)x, (T2)y, (short2)(1, -1)).x", 0, OF_X(x)},
                {"nextafter(fabs(x), (T)INFINITY)", 0, OF_X(std::abs(x) + half_format.ulp(x))}});
  expect_within_bounds(half_format, cases, operands_in(half_format));
}

// Adding a number makes the bound an absolute one, as the hardware's is for these.
TEST_P(Maths, ApproximationsAreNear) {
  const std::vector<MathsCase> cases{{"sin(x) + 4", 2048, OF_X(std::sin(x) + 4)},
                                     {"cos(x) + 4", 2048, OF_X(std::cos(x) + 4)},
                                     {"tan(x / 4) + 4", 2048, OF_X(std::tan(x / 4) + 4)},
                                     {"log(x) + 8", 2048, OF_X(std::log(x) + 8)},
                                     {"log2(x) + 8", 2048, OF_X(std::log2(x) + 8)},
                                     {"log10(x) + 8", 2048, OF_X(std::log10(x) + 8)},
                                     {"exp(x)", 8192, OF_X(std::exp(x))},
                                     {"exp2(x)", 8192, OF_X(std::exp2(x))},
                                     {"exp10(x)", 8192, OF_X(std::pow(10.0L, x))},
                                     {"powr(x, y)", 8192, OF_X(std::pow(x, y))},
                                     {"sqrt(x)", 8192, OF_X(std::sqrt(x))},
                                     {"rsqrt(x)", 8192, OF_X(1 / std::sqrt(x))}};
  std::vector<MathsCase> all{{"native_divide(x, y)", 8192, OF_X(x / y)},
                             {"half_recip(x)", 8192, OF_X(1 / x)},
                             {"half_log(1 + x / 1024)", 8192, OF_X(std::log(1 + (x / 1024)))},
                             {"fast_normalize((T2)(x, y)).x", 8192, OF_X(exact_direction(x, y))}};
  std::vector<MathsCase> relaxed{{"pow(-x, 3 + (T)n)", 8192, OF_X(-x * x * x)},
                                 {"pown(-x, n - 2)", 8192, OF_X(1 / (x * x))}};
  for (const auto& [call, ulp, exact] : cases) {
    all.insert(all.end(), {{"native_" + call, ulp, exact}, {"half_" + call, ulp, exact}});
    relaxed.push_back({call, ulp, exact});
  }
  expect_within_bounds(float_format, all, everyday_operands());
  expect_within_bounds(float_format, relaxed, everyday_operands(), "-cl-fast-relaxed-math");
}

TEST_P(Maths, DivisionAndRootsAreExactOnRequest) {
  expect_within_bounds(float_format, {{"x / y", 0.5, OF_X(x / y)}, AS_IN_C(sqrt, 0.5)},
                       operands_in(float_format), "-cl-fp32-correctly-rounded-divide-sqrt");
}

}  // namespace
}  // namespace gpx::test
