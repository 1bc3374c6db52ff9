#include "src/cli/table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "src/base/text.hpp"

namespace gpx::cli {
namespace {

bool is_number(const std::string& cell) {
  return cell.find_first_not_of("0123456789.") == std::string::npos;
}

std::string escape_csv(const std::string& cell) {
  // A spreadsheet would run a cell that starts with one of these as a formula.
  auto text = cell.find_first_of("=+-@\t\r") == 0 ? "'" + cell : cell;
  if (text.find_first_of(",\"\r\n") == std::string::npos) {
    return text;
  }
  return '"' + base::replace_all(text, "\"", "\"\"") + '"';
}

std::string join_cells(std::vector<std::string> row, std::string (*escape)(const std::string&),
                       std::string_view separator) {
  std::ranges::transform(row, row.begin(), escape);
  return base::join(row, separator);
}

}  // namespace

Table without_empty_columns(Table table) {
  for (auto column = table.front().size(); table.size() > 1 && column-- > 0;) {
    if (std::all_of(table.begin() + 1, table.end(),
                    [&](const auto& row) { return row[column].empty(); })) {
      for (auto& row : table) {
        row.erase(row.begin() + static_cast<std::ptrdiff_t>(column));
      }
    }
  }
  return table;
}

std::string to_aligned_text(const Table& table) {
  std::vector<std::string> lines(table.size());
  for (std::size_t column = 0; column < table.front().size(); ++column) {
    std::size_t width = 0;
    bool has_only_numbers = true;
    for (const auto& row : table) {
      width = std::max(width, row[column].size());
      has_only_numbers = has_only_numbers && (&row == &table.front() || is_number(row[column]));
    }
    for (std::size_t row = 0; row < table.size(); ++row) {
      const auto cell = base::one_line(table[row][column]);
      lines[row] += has_only_numbers ? fmt::format("{:>{}}  ", cell, width)
                                     : fmt::format("{:<{}}  ", cell, width);
    }
  }
  std::string text;
  for (const auto& line : lines) {
    text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  return text;
}

std::string escape_markdown(const std::string& text) {
  std::string escaped;
  for (const char c : base::one_line(text)) {
    if (std::string_view{"\\`*_[]<>|&~$#"}.find(c) != std::string_view::npos) {
      escaped += '\\';
    }
    escaped += c;
  }
  return escaped;
}

std::string escape_html(const std::string& text) {
  std::string escaped;
  for (const char c : base::one_line(text)) {
    const bool is_markup = std::string_view{"&<>\"'"}.find(c) != std::string_view::npos;
    escaped += is_markup ? fmt::format("&#{};", int{c}) : std::string{c};
  }
  return escaped;
}

std::string to_markdown(const Table& table) {
  std::string text;
  for (const auto& row : table) {
    text += "| " + join_cells(row, escape_markdown, " | ") + " |\n";
    if (&row == &table.front()) {
      text += "|" + base::join(std::vector<std::string>(row.size(), "---"), "|") + "|\n";
    }
  }
  return text;
}

std::string to_csv(const Table& table) {
  std::string text;
  for (const auto& row : table) {
    text += join_cells(row, escape_csv, ",") + "\n";
  }
  return text;
}

}  // namespace gpx::cli
