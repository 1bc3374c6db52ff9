#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <gpx/export.hpp>

namespace gpx {

enum class Language { opencl_c, hip };

/// "opencl-c" or "hip".
GPX_API std::string_view to_string(Language language);

/// The text of a program.
class GPX_API Source {
 public:
  /// `name` is what the build log calls the text.
  static Source from_text(std::string_view text, Language language = Language::opencl_c,
                          std::string name = "source");
  /// Without `language`, `.hip`, `.cu` and `.cpp` are HIP C++ and all else is OpenCL C.
  /// `#include` looks beside the file first.
  static Source from_file(const std::filesystem::path& path,
                          std::optional<Language> language = std::nullopt);

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] Language language() const { return language_; }
  /// Empty unless the text came from a file.
  [[nodiscard]] const std::filesystem::path& directory() const { return directory_; }

 private:
  Source() = default;

  std::string text_;
  std::string name_;
  Language language_ = Language::opencl_c;
  std::filesystem::path directory_;
};

/// The options string of `clBuildProgram`, in parts.
struct BuildOptions {
  /// "NAME" or "NAME=VALUE".
  std::vector<std::string> defines{};
  std::vector<std::filesystem::path> include_directories{};
  /// Any compiler options, `-D` and `-I` among them, split at spaces outside quotes.
  std::string options{};
  /// A file of more options, on any number of lines. A line that starts with `#` is a comment, and
  /// a relative `-I` starts at the file's folder.
  std::filesystem::path options_file{};
  bool use_cache = true;
  /// OpenCL runtimes name a buffer's elements only as the source spells them, such as "real*". This
  /// asks for the type behind each such typedef, and for the size of each struct. It costs a second
  /// build of an OpenCL C program that has either.
  bool resolve_elements = false;
};

}  // namespace gpx
