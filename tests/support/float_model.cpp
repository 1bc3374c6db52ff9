#include "tests/support/float_model.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace gpx::test {
namespace {

constexpr auto unbounded = std::numeric_limits<Exact>::infinity();

}  // namespace

Exact rounded_to_whole(Exact value, const std::string& mode) {
  if (mode == "_rte") {
    return std::rint(value);
  }
  if (mode == "_rtp") {
    return std::ceil(value);
  }
  return mode == "_rtn" ? std::floor(value) : std::trunc(value);
}

Exact FloatFormat::ulp(Exact value) const {
  const int exponent = std::clamp(std::ilogb(value), lowest_exponent, highest_exponent);
  return std::ldexp(1.0L, exponent - digits + 1);
}

Exact FloatFormat::largest() const {
  return std::ldexp(2 - ulp(1), highest_exponent);
}

double FloatFormat::rounded(Exact value, const std::string& mode) const {
  auto result = rounded_to_whole(value / ulp(value), mode) * ulp(value);
  if (std::isfinite(value) && std::abs(result) > largest()) {
    const bool stays_finite = mode == "_rtz" || mode == (value > 0 ? "_rtn" : "_rtp");
    result = std::copysign(stays_finite ? largest() : unbounded, value);
  }
  return static_cast<double>(result);
}

Exact FloatFormat::error_in_ulp(double result, Exact exact) const {
  if (std::isnan(result) || std::isnan(exact)) {
    return std::isnan(result) && std::isnan(exact) ? 0 : unbounded;
  }
  if (result == 0 && exact == 0) {
    return std::signbit(result) == std::signbit(exact) ? 0 : unbounded;
  }
  if (std::isinf(exact)) {
    return result == exact ? 0 : unbounded;
  }
  if (std::isinf(result) && result == rounded(exact)) {
    return 0;
  }
  // An overflow counts as the next number after the largest.
  const auto limit = largest() + ulp(largest());
  return std::abs(std::clamp<Exact>(result, -limit, limit) - exact) / ulp(exact);
}

std::vector<double> FloatFormat::special_values() const {
  std::vector<double> values{std::numeric_limits<double>::quiet_NaN()};
  for (const Exact value : {0.0L, ulp(0), std::ldexp(1.0L, lowest_exponent), 0.5L, 1.0L, 1 + ulp(1),
                            2.0L, 2.5L, 3.0L, largest(), unbounded}) {
    values.insert(values.end(), {rounded(value), rounded(-value)});
  }
  return values;
}

}  // namespace gpx::test
