#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "src/cli/table.hpp"

/// Pieces of the page. A parameter named `html` is markup, and any other text is escaped.
namespace gpx::bench {

std::string element(std::string_view tag, const std::string& text, std::string_view css_class = {});
/// A cell with a verdict or a status gets its colour. Nothing for a table with no rows.
std::string html_of(const cli::Table& table);
std::string list_of(const std::vector<std::string>& items);

/// These three give nothing if `html` is empty.
std::string section(const std::string& heading, const std::string& explanation,
                    const std::string& html);
/// Closed until the reader opens it. A browser lays out none of it before, which keeps a long page
/// quick.
std::string folded(const std::string& summary, const std::string& html, bool starts_open = false);
std::string block(std::string_view css_class, const std::string& html);

}  // namespace gpx::bench
