// The types that instructions work on, under the names that their opcodes use.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace amd_sim {

using U8 = std::uint8_t;
using U16 = std::uint16_t;
using U32 = std::uint32_t;
using U64 = std::uint64_t;
using I8 = std::int8_t;
using I16 = std::int16_t;
using I32 = std::int32_t;
using I64 = std::int64_t;
using F16 = _Float16;
using F32 = float;
using F64 = double;

template <class T>
inline constexpr bool is_real = !std::is_integral_v<T>;

template <class T>
inline constexpr unsigned width_of = 8 * sizeof(T);

template <class T>
using Bits = std::conditional_t<sizeof(T) == 2, U16, std::conditional_t<sizeof(T) == 4, U32, U64>>;

template <class T>
constexpr Bits<T> bits_of(T value) {
  return std::bit_cast<Bits<T>>(value);
}

// Takes as many of the low bits as T has.
template <class T>
constexpr T from_bits(U64 bits) {
  return std::bit_cast<T>(static_cast<Bits<T>>(bits));
}

constexpr U64 low_bits(unsigned count) {
  return count >= 64 ? ~U64{0} : (U64{1} << count) - 1;
}

constexpr bool bit(U64 value, unsigned index) {
  return ((value >> index) & 1) != 0;
}

constexpr U32 field(U64 value, unsigned first, unsigned count) {
  return static_cast<U32>((value >> first) & low_bits(count));
}

constexpr I64 sign_extended(U64 value, unsigned count) {
  return count == 0 ? 0 : static_cast<I64>(value << (64 - count)) >> (64 - count);
}

constexpr U64 joined(U32 low, U32 high) {
  return U64{high} << 32 | low;
}

constexpr U32 packed(U16 low, U16 high) {
  return U32{high} << 16 | low;
}

template <class T>
constexpr T saturated(I64 value) {
  return static_cast<T>(
      std::clamp<I64>(value, std::numeric_limits<T>::min(), std::numeric_limits<T>::max()));
}

// A signed type shifts its sign in, and extends the field's.
template <class T>
constexpr T bit_field(T value, unsigned first, unsigned count) {
  const auto shifted = static_cast<U64>(value >> first);
  count = std::min(count, width_of<T>);
  return std::is_signed_v<T> ? static_cast<T>(sign_extended(shifted, count))
                             : static_cast<T>(shifted & low_bits(count));
}

template <class T>
constexpr T reversed_bits(T value) {
  T result = 0;
  for (unsigned index = 0; index < width_of<T>; ++index) {
    result = result << 1 | ((value >> index) & 1);
  }
  return result;
}

// The three searches give -1 when they find nothing.
template <class T>
constexpr I32 first_one_from_low(T value) {
  return value == 0 ? -1 : std::countr_zero(value);
}

template <class T>
constexpr I32 first_one_from_high(T value) {
  return value == 0 ? -1 : std::countl_zero(value);
}

template <class T>
constexpr I32 first_unlike_sign(T value) {
  return first_one_from_high(bits_of<T>(value < 0 ? ~value : value));
}

// The fields of a floating-point type.
template <class T>
struct Format {
  static constexpr unsigned fraction_width =
      sizeof(T) == 2
          ? 10
          : std::numeric_limits<std::conditional_t<sizeof(T) == 8, F64, F32>>::digits - 1;
  static constexpr U64 sign = U64{1} << (width_of<T> - 1);
  static constexpr U64 fraction = low_bits(fraction_width);
  static constexpr U64 exponent = sign - 1 - fraction;
  static constexpr U64 quiet = U64{1} << (fraction_width - 1);
};

template <class T>
constexpr bool is_nan(T value) {
  return (bits_of(value) & ~Format<T>::sign) > Format<T>::exponent;
}

// A denormal becomes a zero of its sign.
template <class T>
constexpr T flushed(T value) {
  const U64 bits = bits_of(value);
  return (bits & Format<T>::exponent) == 0 ? from_bits<T>(bits & Format<T>::sign) : value;
}

}  // namespace amd_sim
