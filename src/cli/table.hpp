#pragma once

#include <string>
#include <vector>

namespace gpx::cli {

/// The first row is the heading. Every cell stays text, whatever it holds.
using Table = std::vector<std::vector<std::string>>;

/// Aligned for a terminal. Columns of numbers stand to the right.
std::string to_aligned_text(const Table& table);
std::string to_markdown(const Table& table);
std::string to_csv(const Table& table);

std::string escape_markdown(const std::string& text);
/// For an element's content or an attribute in double quotes.
std::string escape_html(const std::string& text);

/// Leaves out each column that has nothing under its heading.
Table without_empty_columns(Table table);

}  // namespace gpx::cli
