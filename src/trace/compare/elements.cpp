#include "src/trace/compare/elements.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

#include "src/base/text.hpp"

namespace gpx::trace {
namespace {

using enum ElementType::Kind;

/// The last scalar may be cut short by the end of the bytes.
std::uint64_t bits_at(std::string_view bytes, std::size_t scalar, std::size_t size) {
  std::uint64_t bits = 0;
  bytes.copy(reinterpret_cast<char*>(&bits), size, scalar * size);
  return bits;
}

std::int64_t signed_of(std::uint64_t bits, std::size_t size) {
  const auto unused = 64 - (8 * size);
  return static_cast<std::int64_t>(bits << unused) >> unused;
}

double half_of(std::uint64_t bits) {
  const auto exponent = static_cast<int>((bits >> 10U) & 31U);
  const auto fraction = static_cast<double>(bits & 1023U);
  auto size =
      exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25);
  if (exponent == 31) {
    size = fraction == 0 ? INFINITY : NAN;
  }
  return (bits & 0x8000U) != 0 ? -size : size;
}

double real_of(std::uint64_t bits, std::size_t size) {
  if (size == sizeof(float)) {
    return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  }
  return size == sizeof(double) ? std::bit_cast<double>(bits) : half_of(bits);
}

/// A small integer is a denormal as a float, and a small negative one is no number.
bool looks_like_float(std::uint64_t word) {
  const auto size = std::abs(real_of(word, sizeof(float)));
  return size == 0 || (size > 1e-30 && size < 1e30);
}

double default_tolerance(const ElementType& type) {
  if (type.kind != floating_point || type.scalar_bytes == sizeof(float)) {
    return 1e-4;
  }
  return type.scalar_bytes == sizeof(double) ? 1e-10 : 1e-2;
}

bool has_tolerance(const ElementType& type) {
  return type.kind == floating_point || type.kind == fixed_point || type.kind == unknown;
}

double number_of(std::uint64_t bits, const ElementType& type) {
  return type.kind == fixed_point ? static_cast<double>(signed_of(bits, type.scalar_bytes))
                                  : real_of(bits, type.scalar_bytes);
}

/// The geometric mean, which a few huge values, such as a sentinel, hardly move.
double usual_size_in(std::string_view bytes, const ElementType& type) {
  double exponents = 0;
  double count = 0;
  for (std::size_t scalar = 0; scalar < bytes.size() / type.scalar_bytes; ++scalar) {
    const auto bits = bits_at(bytes, scalar, type.scalar_bytes);
    const auto value = number_of(bits, type);
    if (std::isnormal(value) && std::abs(value) < 1e30 &&
        (type.kind != unknown || looks_like_float(bits))) {
      exponents += std::ilogb(value) + 0.5;
      ++count;
    }
  }
  return count != 0 ? std::exp2(exponents / count) : 0;
}

class Judge {
 public:
  Judge(std::string_view expected, const ElementType& type, std::optional<double> tolerance)
      : type_{type},
        tolerance_{tolerance.value_or(default_tolerance(type))},
        usual_size_{has_tolerance(type) ? usual_size_in(expected, type) : 0} {}

  [[nodiscard]] bool accepts(std::uint64_t expected, std::uint64_t actual) const {
    const auto size = type_.scalar_bytes;
    switch (type_.kind) {
      case signed_level:
        return std::abs(signed_of(expected, size) - signed_of(actual, size)) <= 1;
      case unsigned_level:
        return std::max(expected, actual) - std::min(expected, actual) <= 1;
      case floating_point:
      case fixed_point:
        return are_close(number_of(expected, type_), number_of(actual, type_));
      case unknown:
        return looks_like_float(expected) && looks_like_float(actual) &&
               are_close(real_of(expected, size), real_of(actual, size));
      default:
        return false;
    }
  }

  [[nodiscard]] std::string text_of(std::uint64_t bits) const {
    const auto size = type_.scalar_bytes;
    switch (type_.kind) {
      case signed_integer:
      case signed_level:
        return std::to_string(signed_of(bits, size));
      case floating_point:
        return size == sizeof(double) ? fmt::format("{}", real_of(bits, size))
                                      : fmt::format("{}", static_cast<float>(real_of(bits, size)));
      case unknown:
        return fmt::format("{:#010x}", bits);
      default:
        return std::to_string(bits);
    }
  }

 private:
  [[nodiscard]] bool are_close(double expected, double actual) const {
    if (!std::isfinite(expected) || !std::isfinite(actual)) {
      return expected == actual || (std::isnan(expected) && std::isnan(actual));
    }
    // A runtime may flush a denormal float to zero.
    const double flushed =
        type_.scalar_bytes == sizeof(float) ? std::numeric_limits<float>::min() : 0;
    const auto size = std::max({std::abs(expected), std::abs(actual), usual_size_});
    return std::abs(expected - actual) <= std::max(tolerance_ * size, flushed);
  }

  ElementType type_;
  double tolerance_;
  double usual_size_;
};

}  // namespace

ElementType type_named(std::string_view name) {
  static constexpr auto scalars = std::to_array<std::pair<std::string_view, ElementType>>({
      {"char", {signed_integer, 1}},
      {"uchar", {unsigned_integer, 1}},
      {"short", {signed_integer, 2}},
      {"ushort", {unsigned_integer, 2}},
      {"int", {signed_integer, 4}},
      {"uint", {unsigned_integer, 4}},
      {"long", {signed_integer, 8}},
      {"ulong", {unsigned_integer, 8}},
      {"half", {floating_point, 2}},
      {"float", {floating_point, 4}},
      {"double", {floating_point, 8}},
  });
  for (auto [scalar, type] : scalars) {
    for (const auto* lanes : {"", "2", "3", "4", "8", "16"}) {
      if (name == std::string{scalar} + lanes) {
        type.lanes = base::parse_whole_number(lanes).value_or(1);
        return type;
      }
    }
  }
  return {};
}

std::optional<Difference> first_difference(std::string_view expected, std::string_view actual,
                                           const ElementType& type,
                                           std::optional<double> tolerance) {
  const Judge judge{expected, type, tolerance};
  for (std::size_t scalar = 0; scalar * type.scalar_bytes < expected.size(); ++scalar) {
    const auto one = bits_at(expected, scalar, type.scalar_bytes);
    const auto other = bits_at(actual, scalar, type.scalar_bytes);
    if (one == other || judge.accepts(one, other)) {
      continue;
    }
    if (const auto lane = scalar % type.stored_lanes(); lane < type.lanes) {
      return Difference{fmt::format("[{}]", scalar / type.stored_lanes()) +
                            (type.lanes > 1 ? fmt::format(".s{:x}", lane) : ""),
                        judge.text_of(one), judge.text_of(other)};
    }
  }
  return std::nullopt;
}

std::optional<ElementType> disguised_type(const ElementType& type, std::string_view contents) {
  if (type.kind != signed_integer && type.kind != unsigned_integer) {
    return std::nullopt;
  }
  if (type.scalar_bytes == 1) {
    return ElementType{};
  }
  // Counts and indices are smaller, and hashes larger.
  const ElementType sums{fixed_point, sizeof(std::int64_t)};
  const auto size = type.scalar_bytes == sums.scalar_bytes ? usual_size_in(contents, sums) : 0;
  return size > 0x1p24 && size < 0x1p56 ? std::optional{sums} : std::nullopt;
}

}  // namespace gpx::trace
