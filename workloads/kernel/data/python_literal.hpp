#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gpx::workloads::kernel {

/// As much of Python as the header of a NumPy file uses.
struct PythonLiteral {
  enum class Kind { word, string, tuple, list, dictionary };

  Kind kind = Kind::word;
  /// Of a string, or of a word such as `True` or `12`.
  std::string text{};
  /// A dictionary's keys and values alternate.
  std::vector<PythonLiteral> items{};

  /// A dictionary's value, or null.
  [[nodiscard]] const PythonLiteral* find(std::string_view key) const;
};

/// Nothing if the text is not one whole literal.
std::optional<PythonLiteral> parse_python_literal(std::string_view text);

std::string python_string(std::string_view text);

}  // namespace gpx::workloads::kernel
