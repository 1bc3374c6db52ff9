#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Marks the parameter that a returned view points into, so that clang reports one that dangles.
#if __has_cpp_attribute(clang::lifetimebound)
#define GPX_VIEWED [[clang::lifetimebound]]
#else
#define GPX_VIEWED
#endif

namespace gpx::base {

/// In single quotes, and on one line whatever it holds.
std::string quote(std::string_view text);
/// Control characters become spaces.
std::string one_line(std::string_view text);
std::string_view trim(std::string_view text GPX_VIEWED);
/// What follows the first `mark`; empty if there is none.
std::string_view after(std::string_view text GPX_VIEWED, std::string_view mark);
/// What precedes the first `mark`; all of it if there is none.
std::string_view before(std::string_view text GPX_VIEWED, std::string_view mark);
/// The decimal digits that it starts with; perhaps none.
std::string_view leading_digits(std::string_view text GPX_VIEWED);
std::string lowercase(std::string_view text);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
/// Trims each item, and keeps the empty ones.
std::vector<std::string> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& items, std::string_view separator = ", ");

/// Splits at white space. Quotes group, and a backslash keeps a quote or a space as it is.
std::vector<std::string> split_words(std::string_view text);
/// Prepares the options of a `clBuildProgram` for `split_words`. There only double quotes group,
/// and `-DLETTER='a'` defines a character.
std::string with_plain_apostrophes(std::string_view options);

/// A number such as 2.5 or 1e-3 in any locale, or nothing.
std::optional<double> parse_real_number(std::string_view text);

/// Decimal digits alone, or nothing.
std::optional<std::uint64_t> parse_whole_number(std::string_view text);
/// A positive whole number with an optional suffix: KiB to TiB, kB to TB, or K to T as KiB to TiB.
/// Any other text throws InvalidArgument, whose message calls the value `what`.
std::uint64_t parse_size(std::string_view text, std::string_view what);
/// "1000 B", "4 KiB", "21.5 GiB"
std::string format_bytes(std::uint64_t bytes);

/// Nothing if unset or empty.
std::optional<std::string> environment_variable(const char* name);

}  // namespace gpx::base
