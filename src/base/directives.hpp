#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

/// Reads and writes the preprocessor's `#include` and `#line`.
namespace gpx::base {

/// The name in an `#include` line. Empty if a macro gives it, and nothing for any other line.
std::optional<std::string_view> included_name(std::string_view line);

/// Puts whole paths into the `#include` lines of `text`. `file_of` gives the file for a name, or an
/// empty path to leave the name as it is.
std::string with_whole_paths(
    std::string_view text,
    const std::function<std::filesystem::path(std::string_view name, bool is_quoted)>& file_of);

std::string line_directive(std::string_view name, std::size_t number = 1);

}  // namespace gpx::base
