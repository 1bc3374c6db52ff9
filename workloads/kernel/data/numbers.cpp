#include "workloads/kernel/data/numbers.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cmath>

#include "src/base/text.hpp"
#include "src/hal/type_names.hpp"

namespace gpx::workloads::kernel {
namespace {

bool can_hold(ScalarType type, Number value) {
  if (!backend::is_floating_point(type)) {
    const auto [low, high] = range_of_integer(type);
    return value >= low && value <= high;
  }
  std::array<std::byte, sizeof(double)> stored{};
  store(type, stored, 0, value);
  return std::isinf(load(type, stored, 0)) == std::isinf(value);
}

std::string values_held_by(ScalarType type) {
  if (backend::is_floating_point(type)) {
    return fmt::format("a number that a {} can hold", backend::type_name_of(type, 1));
  }
  const auto [low, high] = range_of_integer(type);
  return fmt::format("a whole number from {} to {}", to_text(type, low), to_text(type, high));
}

std::optional<Number> parse_integer_literal(std::string_view text) {
  const bool is_negative = text.starts_with('-');
  auto digits = text.substr(is_negative ? 1 : 0);
  const bool is_hexadecimal = digits.starts_with("0x");
  digits.remove_prefix(is_hexadecimal ? 2 : 0);
  std::uint64_t magnitude = 0;
  const auto* end = std::to_address(digits.end());
  const auto [stop, error] =
      std::from_chars(std::to_address(digits.begin()), end, magnitude, is_hexadecimal ? 16 : 10);
  if (error != std::errc{} || stop != end) {
    return std::nullopt;
  }
  return (is_negative ? -1 : 1) * static_cast<Number>(magnitude);
}

/// Whether the text is meant as one number, be it right or wrong, and so as no expression.
bool is_literal(std::string_view text) {
  double ignored = 0;
  const auto* end = std::to_address(text.end());
  if (std::from_chars(std::to_address(text.begin()), end, ignored).ptr == end) {
    return true;
  }
  const auto body = text.substr(text.starts_with('-') ? 1 : 0);
  return body.find_first_of("+-*/%<>()&|^?!=") == std::string_view::npos &&
         (body.starts_with("0x") || body.find_first_of(".:") != std::string_view::npos);
}

/// The float literal that a name stands for, through other names, brackets and minus signs.
std::optional<double> real_behind_name(std::string_view text, const Names& names) {
  double sign = 1;
  constexpr int max_steps = 64;
  for (int step = 0; step < max_steps; ++step) {
    text = base::trim(text);
    if (const auto found = names.find(text); found != names.end()) {
      text = found->second;
    } else if (text.starts_with('-')) {
      sign = -sign;
      text.remove_prefix(1);
    } else if (text.starts_with('(') && text.ends_with(')')) {
      text = text.substr(1, text.size() - 2);
    } else {
      const bool has_suffix = (text.ends_with('f') || text.ends_with('F')) && text != "inf";
      const auto value =
          base::parse_real_number(text.substr(0, text.size() - (has_suffix ? 1 : 0)));
      return value ? std::optional{sign * *value} : std::nullopt;
    }
  }
  return std::nullopt;
}

Number evaluate_as(const std::string& text, ScalarType type, const Names& names) {
  const bool is_float = backend::is_floating_point(type);
  if (const auto real = is_float ? real_behind_name(text, names) : std::nullopt) {
    return *real;
  }
  if (text.find('.') != std::string::npos) {
    throw InvalidArgument{base::quote(text) + " is an expression, which may hold only integers"};
  }
  const auto [value, is_truncated] = evaluate(text, names, "a value");
  if (is_float && is_truncated) {
    throw InvalidArgument{fmt::format(
        "{} divides integers and drops a remainder, but is for a {}; write the number out",
        base::quote(text), backend::type_name_of(type, 1))};
  }
  return static_cast<Number>(value);
}

}  // namespace

Number parse_number(const std::string& text, ScalarType type, const Names& names) {
  if (!is_literal(text) || names.contains(text)) {
    const auto value = evaluate_as(text, type, names);
    if (!can_hold(type, value)) {
      throw NoValue{fmt::format("{} gives {}, but must be {}", base::quote(text),
                                static_cast<double>(value), values_held_by(type))};
    }
    return value;
  }
  const auto value = backend::is_floating_point(type)
                         ? std::optional<Number>{base::parse_real_number(text)}
                         : parse_integer_literal(text);
  if (!value || !can_hold(type, *value)) {
    throw InvalidArgument{fmt::format("{} must be {}", base::quote(text), values_held_by(type))};
  }
  return *value;
}

}  // namespace gpx::workloads::kernel
