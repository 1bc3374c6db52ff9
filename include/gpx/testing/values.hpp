#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <random>
#include <type_traits>
#include <vector>

#include <gpx/error.hpp>

/// Inputs for tests. `Device::create_buffer` and `Queue::write` take the results.
namespace gpx::testing {

template <class T>
concept Number = std::is_arithmetic_v<T> && !std::same_as<T, bool> && sizeof(T) <= 8;

template <Number T>
std::vector<T> constant_values(std::size_t count, T value) {
  return std::vector<T>(count, value);
}

/// 0, 1, 2, ...; a narrow integer wraps around.
template <Number T>
std::vector<T> index_values(std::size_t count) {
  std::vector<T> values(count);
  for (std::size_t index = 0; index < count; ++index) {
    values[index] = static_cast<T>(index);
  }
  return values;
}

/// Uniform from `low` to `high`: by default any integer, or a float from 0 to 1. A seed gives the
/// same values with every standard library, which std's distributions do not.
template <Number T>
std::vector<T> random_values(std::size_t count, std::uint64_t seed,
                             T low = std::integral<T> ? std::numeric_limits<T>::min() : T{0},
                             T high = std::integral<T> ? std::numeric_limits<T>::max() : T{1}) {
  if (const bool is_ordered = low <= high; !is_ordered) {
    throw InvalidArgument{"random values need a low bound that is at most the high one"};
  }
  std::mt19937_64 bits{seed};
  std::vector<T> values(count);
  for (auto& value : values) {
    if constexpr (std::integral<T>) {
      using Unsigned = std::make_unsigned_t<T>;
      const auto span = std::uint64_t{
          static_cast<Unsigned>(static_cast<Unsigned>(high) - static_cast<Unsigned>(low))};
      const auto step =
          span == std::numeric_limits<std::uint64_t>::max() ? bits() : bits() % (span + 1);
      value = static_cast<T>(static_cast<Unsigned>(low) + step);
    } else {
      const auto fraction = std::ldexp(static_cast<double>(bits() >> 11), -53);
      value = static_cast<T>(std::lerp(double{low}, double{high}, fraction));
    }
  }
  return values;
}

}  // namespace gpx::testing
