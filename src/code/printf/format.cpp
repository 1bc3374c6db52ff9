#include "src/code/printf/format.hpp"

#include <algorithm>
#include <bit>
#include <cstdio>
#include <optional>
#include <string_view>
#include <tuple>

#include "src/base/text.hpp"

namespace gpx::code {
namespace {

using backend::PrintfItem;

/// %[flags][width][.precision][vN][length]letter
struct Conversion {
  std::string_view written;
  /// From the percent sign up to the vector's size: the part that C has too.
  std::string_view for_c;
  std::size_t lanes = 1;
  int integer_bits = 32;
  char letter = 0;
};

Conversion read_conversion(std::string_view format) {
  auto rest =
      format.substr(std::min(format.find_first_not_of("-+ #.0123456789", 1), format.size()));
  Conversion conversion{.written = {}, .for_c = format.substr(0, format.size() - rest.size())};
  if (rest.starts_with('v')) {
    const auto digits = base::leading_digits(rest.substr(1));
    conversion.lanes = base::parse_whole_number(digits).value_or(0);
    rest.remove_prefix(1 + digits.size());
  }
  const auto length = rest.substr(0, rest.find_first_not_of("hlz"));
  if (length == "h" || length == "hh") {
    conversion.integer_bits = length == "h" ? 16 : 8;
  } else if (!length.empty() && length != "hl") {
    conversion.integer_bits = 64;
  }
  rest.remove_prefix(length.size());
  conversion.letter = rest.empty() ? '\0' : rest.front();
  conversion.written = format.substr(0, format.size() - rest.size() + 1);
  return conversion;
}

std::string print_as_c(const std::string& format, auto value) {
  const int length = std::snprintf(nullptr, 0, format.c_str(), value);
  std::string text(static_cast<std::size_t>(std::max(length, 0)), '\0');
  std::ignore = std::snprintf(text.data(), text.size() + 1, format.c_str(), value);
  return text;
}

std::optional<std::string> string_of(const PrintfItem& item,
                                     const std::vector<std::string>& strings) {
  if (item.string >= strings.size() || item.offset_in_string > strings[item.string].size()) {
    return std::nullopt;
  }
  return strings[item.string].substr(item.offset_in_string);
}

std::string convert(const Conversion& conversion, const PrintfItem& item,
                    const std::vector<std::string>& strings) {
  const std::string start{conversion.for_c};
  const auto spare_bits = 64 - conversion.integer_bits;
  const unsigned long long at_top = item.value << spare_bits;
  switch (conversion.letter) {
    case 'd':
    case 'i':
      return print_as_c(start + "lld", static_cast<long long>(at_top) >> spare_bits);
    case 'o':
    case 'u':
    case 'x':
    case 'X':
      return print_as_c(start + "ll" + conversion.letter, at_top >> spare_bits);
    case 'c':
      return print_as_c(start + 'c', static_cast<int>(item.value));
    case 's':
      return print_as_c(start + 's', string_of(item, strings).value_or("(null)").c_str());
    case 'p':
      return print_as_c(start + 'p', std::bit_cast<void*>(item.value));
    default:
      return print_as_c(start + conversion.letter, std::bit_cast<double>(item.value));
  }
}

}  // namespace

std::string format_printf(std::span<const PrintfItem> items,
                          const std::vector<std::string>& strings) {
  constexpr std::string_view letters = "diouxXcspfFeEgGaA";
  const auto format = items.empty() ? "" : string_of(items.front(), strings).value_or("");
  auto arguments = items.subspan(items.empty() ? 0 : 1);
  std::string text;
  std::string_view rest = format;
  for (auto at = rest.find('%'); at != std::string_view::npos; at = rest.find('%')) {
    text += rest.substr(0, at);
    const auto conversion = read_conversion(rest.substr(at));
    rest.remove_prefix(at + conversion.written.size());
    if (conversion.letter == '%') {
      text += '%';
    } else if (letters.find(conversion.letter) == std::string_view::npos || conversion.lanes == 0 ||
               conversion.lanes > arguments.size()) {
      text += conversion.written;
    } else {
      for (std::size_t lane = 0; lane < conversion.lanes; ++lane) {
        text += (lane != 0 ? "," : "") + convert(conversion, arguments[lane], strings);
      }
      arguments = arguments.subspan(conversion.lanes);
    }
  }
  return text.append(rest);
}

}  // namespace gpx::code
