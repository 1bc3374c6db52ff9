#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace gpx::piglit {

/// The `key: value` lines under one heading.
struct Section {
  std::multimap<std::string, std::string> entries;

  [[nodiscard]] std::string value(const std::string& key) const;
  [[nodiscard]] std::vector<std::string> values(const std::string& key) const;
};

/// One of piglit's OpenCL program tests: a `.program_test` file, or a `.cl` file that starts with
/// the same lines in a comment.
struct TestFile {
  explicit TestFile(const std::filesystem::path& path);

  Section config;
  /// Each has the keys of `config` that it does not set itself.
  std::vector<Section> tests;
  std::filesystem::path source;
};

std::vector<std::string> words_of(const std::string& text);

}  // namespace gpx::piglit
