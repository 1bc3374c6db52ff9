#pragma once

#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <ostream>
#include <ranges>
#include <string>

#include <gpx/testing/values.hpp>

/// Comparisons of results. In all of them a NaN equals any NaN, an infinity only itself, and the
/// two zeros each other.
namespace gpx::testing {

struct Comparison {
  /// Empty if the two agree; otherwise it names the first mismatch and both values.
  std::string message{};
  std::optional<std::size_t> first_mismatch{};

  explicit operator bool() const { return message.empty(); }
  friend std::ostream& operator<<(std::ostream& out, const Comparison& comparison) {
    return out << comparison.message;
  }
};

template <class Actual, class Expected>
concept Comparable =
    std::ranges::random_access_range<Actual> && std::ranges::random_access_range<Expected> &&
    std::same_as<std::ranges::range_value_t<Actual>, std::ranges::range_value_t<Expected>> &&
    Number<std::ranges::range_value_t<Actual>>;

/// The distance in ULPs: how many steps between neighbouring floats lead from `left` to `right`.
template <std::floating_point T>
  requires Number<T>
std::uint64_t ulp_distance(T left, T right) {
  if (!std::isfinite(left) || !std::isfinite(right)) {
    const bool are_same = left == right || (std::isnan(left) && std::isnan(right));
    return are_same ? 0 : std::numeric_limits<std::uint64_t>::max();
  }
  using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
  const std::uint64_t a{std::bit_cast<Bits>(std::abs(left))};
  const std::uint64_t b{std::bit_cast<Bits>(std::abs(right))};
  return std::signbit(left) != std::signbit(right) ? a + b : std::max(a, b) - std::min(a, b);
}

namespace detail {

/// The shortest text that reads back as the same value.
template <Number T>
std::string text_of(T value) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), +value).ptr};
}

template <class Actual, class Expected, class Agree>
Comparison compare_each(const Actual& actual, const Expected& expected, const Agree& agree) {
  const auto size = std::ranges::size(actual);
  if (const auto wanted = std::ranges::size(expected); size != wanted) {
    return {"there are " + text_of(size) + " values, but should be " + text_of(wanted),
            std::min<std::size_t>(size, wanted)};
  }
  Comparison result;
  std::size_t mismatches = 0;
  auto right = std::ranges::begin(expected);
  std::size_t index = 0;
  for (const auto& value : actual) {
    if (!agree(value, *right) && mismatches++ == 0) {
      result = {"element " + text_of(index) + " is " + text_of(value) + ", but should be " +
                    text_of(*right),
                index};
    }
    ++right;
    ++index;
  }
  if (mismatches != 0) {
    result.message += " (" + text_of(mismatches) + " of " + text_of(size) + " differ)";
  }
  return result;
}

}  // namespace detail

template <class Actual, class Expected>
  requires Comparable<Actual, Expected> && std::floating_point<std::ranges::range_value_t<Actual>>
Comparison compare_ulp(const Actual& actual, const Expected& expected, std::uint64_t most_ulp) {
  return detail::compare_each(actual, expected, [&](auto left, auto right) {
    return ulp_distance(left, right) <= most_ulp;
  });
}

template <class Actual, class Expected>
  requires Comparable<Actual, Expected>
Comparison compare_exact(const Actual& actual, const Expected& expected) {
  if constexpr (std::floating_point<std::ranges::range_value_t<Actual>>) {
    return compare_ulp(actual, expected, 0);
  } else {
    return detail::compare_each(actual, expected, std::ranges::equal_to{});
  }
}

/// Passes if |actual - expected| is at most `tolerance` times |expected|, in the L2 norm. The first
/// mismatch is the first element that is itself off by more than `tolerance`.
template <class Actual, class Expected>
  requires Comparable<Actual, Expected> && std::floating_point<std::ranges::range_value_t<Actual>>
Comparison compare_l2(const Actual& actual, const Expected& expected, double tolerance) {
  long double error = 0;
  long double norm = 0;
  bool are_finite = std::ranges::size(actual) == std::ranges::size(expected);
  auto result = detail::compare_each(actual, expected, [&](auto left, auto right) {
    if (!std::isfinite(left) || !std::isfinite(right)) {
      const bool agree = ulp_distance(left, right) == 0;
      are_finite = are_finite && agree;
      return agree;
    }
    const auto difference = static_cast<long double>(left) - right;
    error += difference * difference;
    norm += static_cast<long double>(right) * right;
    return std::abs(difference) <= tolerance * std::abs(right);
  });
  if (!are_finite) {
    return result;
  }
  if (result || std::sqrt(error) <= tolerance * std::sqrt(norm)) {
    return {};
  }
  result.message = "the relative L2 error is " +
                   detail::text_of(static_cast<float>(std::sqrt(error / norm))) + ", above " +
                   detail::text_of(tolerance) + ": " + result.message;
  return result;
}

}  // namespace gpx::testing
