#include "src/base/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <utility>

#include <gpx/error.hpp>

namespace gpx::base {
namespace {

std::optional<std::uint64_t> multiplier_of(const std::string& suffix) {
  if (suffix.empty() || suffix == "b") {
    return 1;
  }
  const auto power = std::string_view{"kmgt"}.find(suffix.front());
  const auto rest = suffix.substr(1);
  if (power == std::string_view::npos || !(rest.empty() || rest == "ib" || rest == "b")) {
    return std::nullopt;
  }
  std::uint64_t multiplier = 1;
  for (std::size_t step = 0; step <= power; ++step) {
    multiplier *= rest == "b" ? 1000U : 1024U;
  }
  return multiplier;
}

}  // namespace

std::string quote(std::string_view text) {
  return "'" + one_line(text) + "'";
}

std::string one_line(std::string_view text) {
  std::string line{text};
  std::ranges::replace_if(line, [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
  return line;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string_view after(std::string_view text, std::string_view mark) {
  const auto at = text.find(mark);
  return at == std::string_view::npos ? std::string_view{} : text.substr(at + mark.size());
}

std::string_view before(std::string_view text, std::string_view mark) {
  return text.substr(0, text.find(mark));
}

std::string_view leading_digits(std::string_view text) {
  return text.substr(0, text.find_first_not_of("0123456789"));
}

std::string lowercase(std::string_view text) {
  std::string lower{text};
  for (auto& c : lower) {
    c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  }
  return lower;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (auto at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> items;
  for (auto at = text.find(separator); at != std::string_view::npos; at = text.find(separator)) {
    items.emplace_back(trim(text.substr(0, at)));
    text.remove_prefix(at + 1);
  }
  items.emplace_back(trim(text));
  return items;
}

std::string join(const std::vector<std::string>& items, std::string_view separator) {
  return fmt::format("{}", fmt::join(items, separator));
}

std::vector<std::string> split_words(std::string_view text) {
  std::vector<std::string> words;
  bool in_word = false;
  char open_quote = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (open_quote == 0 && trim({&c, 1}).empty()) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) {
      words.emplace_back();
    }
    if (c == '\\' && open_quote != '\'' && text.substr(at + 1, 1).find_first_of("\"' ") == 0) {
      words.back() += text[++at];
    } else if (c == open_quote) {
      open_quote = 0;
    } else if (open_quote == 0 && (c == '"' || c == '\'')) {
      open_quote = c;
    } else {
      words.back() += c;
    }
  }
  if (open_quote != 0) {
    throw InvalidArgument{fmt::format("the options {} lack a closing quote", quote(text))};
  }
  return words;
}

std::string with_plain_apostrophes(std::string_view options) {
  return replace_all(options, "'", "\\'");
}

std::optional<double> parse_real_number(std::string_view text) {
  double number = 0;
  const auto* end = std::to_address(text.end());
  const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, number);
  return error == std::errc{} && stop == end ? std::optional{number} : std::nullopt;
}

std::optional<std::uint64_t> parse_whole_number(std::string_view text) {
  std::uint64_t number = 0;
  const auto* end = std::to_address(text.end());
  const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, number);
  return error == std::errc{} && stop == end ? std::optional{number} : std::nullopt;
}

std::uint64_t parse_size(std::string_view text, std::string_view what) {
  const auto digits = leading_digits(text);
  const auto multiplier = multiplier_of(lowercase(trim(text.substr(digits.size()))));
  const auto number = parse_whole_number(digits);
  if (digits.empty() || !multiplier || number == 0U) {
    throw InvalidArgument{
        fmt::format("{} is {}, but must be a whole number from 1 up, such as 1000, 4KiB or 2GiB",
                    what, quote(text))};
  }
  std::uint64_t size = 0;
  if (!number || __builtin_mul_overflow(*number, *multiplier, &size)) {
    throw InvalidArgument{
        fmt::format("{} is {}, which overflows; it must be below 2^64", what, quote(text))};
  }
  return size;
}

std::string format_bytes(std::uint64_t bytes) {
  constexpr std::array units{"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  std::size_t unit = 0;
  auto value = static_cast<double>(bytes);
  while (value >= 1024) {
    value /= 1024;
    ++unit;
  }
  return fmt::format("{:.4g} {}", value, units.at(unit));
}

std::optional<std::string> environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0' ? std::optional<std::string>{value} : std::nullopt;
}

}  // namespace gpx::base
