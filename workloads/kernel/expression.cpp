#include "workloads/kernel/expression.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <limits>
#include <utility>

#include "src/base/text.hpp"

namespace gpx::workloads::kernel {
namespace {

/// Holds the exact result of any one operation on two 64-bit values.
__extension__ using Wide = __int128;

struct BinaryOperator {
  std::string_view mark;
  int precedence;
  Wide (*apply)(Wide left, Wide right);
};

constexpr Wide truth(bool holds) {
  return holds ? 1 : 0;
}

/// A mark stands before any that it starts with.
constexpr auto binary_operators = std::to_array<BinaryOperator>({
    {"||", 1, [](Wide left, Wide right) { return truth(left != 0 || right != 0); }},
    {"&&", 2, [](Wide left, Wide right) { return truth(left != 0 && right != 0); }},
    {"|", 3, [](Wide left, Wide right) { return left | right; }},
    {"^", 4, [](Wide left, Wide right) { return left ^ right; }},
    {"&", 5, [](Wide left, Wide right) { return left & right; }},
    {"==", 6, [](Wide left, Wide right) { return truth(left == right); }},
    {"!=", 6, [](Wide left, Wide right) { return truth(left != right); }},
    {"<<", 8, [](Wide left, Wide right) { return left * (Wide{1} << right); }},
    {">>", 8, [](Wide left, Wide right) { return left >> right; }},
    {"<=", 7, [](Wide left, Wide right) { return truth(left <= right); }},
    {">=", 7, [](Wide left, Wide right) { return truth(left >= right); }},
    {"<", 7, [](Wide left, Wide right) { return truth(left < right); }},
    {">", 7, [](Wide left, Wide right) { return truth(left > right); }},
    {"+", 9, [](Wide left, Wide right) { return left + right; }},
    {"-", 9, [](Wide left, Wide right) { return left - right; }},
    {"*", 10, [](Wide left, Wide right) { return left * right; }},
    {"/", 10, [](Wide left, Wide right) { return left / right; }},
    {"%", 10, [](Wide left, Wide right) { return left % right; }},
});

/// Parses and evaluates in one pass. An operand that `&&`, `||` or `?:` does not choose is parsed
/// too, but is not live: its arithmetic cannot fail.
class Evaluator {
 public:
  Evaluator(std::string_view text, const Names& names, std::string_view what)
      : text_{text}, rest_{text}, names_{&names}, what_{what} {}

  Evaluation run() { return {static_cast<std::int64_t>(whole(true)), is_truncated_}; }

 private:
  static constexpr int max_depth = 64;
  /// Macros that each use the next one twice would otherwise take for ever.
  static constexpr int max_operands = 100'000;

  template <class Failure = InvalidArgument>
  [[noreturn]] void refuse(const std::string& cause) const {
    throw Failure{fmt::format("{} is {}, which {}", what_, base::quote(text_), cause)};
  }

  [[noreturn]] void refuse_rest(std::string_view wanted) const {
    refuse(fmt::format("needs {} {}", wanted,
                       rest_.empty() ? "at its end" : "before " + base::quote(rest_)));
  }

  bool take(std::string_view mark) {
    rest_ = base::trim(rest_);
    const bool is_there = rest_.starts_with(mark);
    rest_.remove_prefix(is_there ? mark.size() : 0);
    return is_there;
  }

  void expect(std::string_view mark) {
    if (!take(mark)) {
      refuse_rest(base::quote(mark));
    }
  }

  [[nodiscard]] Wide in_range(Wide value) const {
    using Limits = std::numeric_limits<std::int64_t>;
    if (value < Limits::min() || value > Limits::max()) {
      refuse<NoValue>("overflows 64 bits");
    }
    return value;
  }

  Wide whole(bool is_live) {
    const auto value = conditional(is_live);
    if (!base::trim(rest_).empty()) {
      refuse_rest("an operator");
    }
    return value;
  }

  Wide conditional(bool is_live) {
    const auto condition = binary(1, is_live);
    if (!take("?")) {
      return condition;
    }
    const auto if_true = nested([&] { return conditional(is_live && condition != 0); });
    expect(":");
    const auto if_false = nested([&] { return conditional(is_live && condition == 0); });
    return condition != 0 ? if_true : if_false;
  }

  Wide binary(int min_precedence, bool is_live) {
    auto left = operand(is_live);
    while (true) {
      rest_ = base::trim(rest_);
      const auto* next = std::ranges::find_if(
          binary_operators, [&](const auto& known) { return rest_.starts_with(known.mark); });
      if (next == binary_operators.end() || next->precedence < min_precedence) {
        return left;
      }
      rest_.remove_prefix(next->mark.size());
      const bool is_decided = next->mark == (left != 0 ? "||" : "&&");
      const auto right = binary(next->precedence + 1, is_live && !is_decided);
      left = is_live ? apply(*next, left, right) : 0;
    }
  }

  Wide apply(const BinaryOperator& operation, Wide left, Wide right) {
    const auto mark = operation.mark;
    if ((mark == "/" || mark == "%") && right == 0) {
      refuse<NoValue>("divides by zero");
    }
    if ((mark == "<<" || mark == ">>") && (right < 0 || right > 63)) {
      refuse<NoValue>("shifts by less than 0 or more than 63 bits");
    }
    is_truncated_ = is_truncated_ || (mark == "/" && left % right != 0);
    return in_range(operation.apply(left, right));
  }

  Wide nested(const auto& parse) {
    if (++depth_ > max_depth || ++operands_ > max_operands) {
      refuse("is nested too deeply, or has a macro that uses itself");
    }
    const Wide value = parse();
    --depth_;
    return value;
  }

  Wide operand(bool is_live) {
    return nested([&]() -> Wide {
      if (take("-")) {
        return in_range(-operand(is_live));
      }
      if (take("+")) {
        return operand(is_live);
      }
      if (take("~")) {
        return ~operand(is_live);
      }
      if (take("!")) {
        return truth(operand(is_live) == 0);
      }
      if (take("(")) {
        const auto value = conditional(is_live);
        expect(")");
        return value;
      }
      const auto word = take_word();
      if (std::isdigit(static_cast<unsigned char>(word.front())) != 0) {
        return in_range(literal(word));
      }
      return take("(") ? call(word, is_live) : macro(word, is_live);
    });
  }

  std::string_view take_word() {
    const auto* end = std::ranges::find_if(
        rest_, [](unsigned char c) { return std::isalnum(c) == 0 && c != '_' && c != '.'; });
    const std::string_view word{rest_.begin(), end};
    if (word.empty()) {
      refuse_rest("a number or a name");
    }
    rest_.remove_prefix(word.size());
    return word;
  }

  [[nodiscard]] Wide literal(std::string_view word) const {
    // Macros often carry C's suffixes.
    const auto plain = word.substr(0, word.find_last_not_of("uUlL") + 1);
    const bool is_hexadecimal = plain.starts_with("0x");
    const auto digits = plain.substr(is_hexadecimal ? 2 : 0);
    if (plain.size() > 1 && plain.starts_with('0') && base::leading_digits(plain) == plain) {
      refuse(fmt::format("has {}, which C reads as octal; leave out the zero", base::quote(word)));
    }
    std::uint64_t value = 0;
    const auto* end = std::to_address(digits.end());
    const auto [stop, error] =
        std::from_chars(std::to_address(digits.begin()), end, value, is_hexadecimal ? 16 : 10);
    return error == std::errc{} && stop == end ? value : base::parse_size(word, what_);
  }

  Wide macro(std::string_view name, bool is_live) {
    const auto found = names_->find(name);
    if (found == names_->end()) {
      refuse(fmt::format("uses {}, but no -D or --sweep gives that name", base::quote(name)));
    }
    const auto outer = std::exchange(rest_, found->second);
    const auto value = whole(is_live);
    rest_ = outer;
    return value;
  }

  Wide call(std::string_view function, bool is_live) {
    if (function != "min" && function != "max" && function != "ceil_div" &&
        function != "round_up") {
      refuse(fmt::format("calls {}; the functions are min, max, ceil_div and round_up",
                         base::quote(function)));
    }
    const auto left = conditional(is_live);
    expect(",");
    const auto right = conditional(is_live);
    expect(")");
    if (function == "min" || function == "max" || !is_live) {
      return function == "min" ? std::min(left, right) : std::max(left, right);
    }
    if (left < 0 || right <= 0) {
      refuse<NoValue>(fmt::format("gives {} a negative number, or a divisor of 0", function));
    }
    const auto quotient = (left + right - 1) / right;
    return in_range(function == "ceil_div" ? quotient : quotient * right);
  }

  std::string_view text_;
  std::string_view rest_;
  const Names* names_;
  std::string_view what_;
  int depth_ = 0;
  int operands_ = 0;
  bool is_truncated_ = false;
};

}  // namespace

Evaluation evaluate(std::string_view text, const Names& names, std::string_view what) {
  return Evaluator{text, names, what}.run();
}

std::uint64_t evaluate_size(std::string_view text, const Names& names, std::string_view what) {
  // A plain size keeps the whole range of 64 bits, and the message that lists the suffixes.
  const bool has_operator = text.find_first_of("+-*/%<>()&|^?!~") != std::string_view::npos;
  if (text.empty() || (!has_operator && !base::leading_digits(text).empty())) {
    return base::parse_size(text, what);
  }
  const auto value = evaluate(text, names, what).value;
  if (value < 1) {
    throw NoValue{fmt::format("{} is {}, which gives {}, but must be at least 1", what,
                              base::quote(text), value)};
  }
  return static_cast<std::uint64_t>(value);
}

}  // namespace gpx::workloads::kernel
