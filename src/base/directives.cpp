#include "src/base/directives.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "src/base/text.hpp"

namespace gpx::base {

std::optional<std::string_view> included_name(std::string_view line) {
  constexpr std::string_view directive = "include";
  const auto skip_comments = [&] {
    for (line = trim(line); line.starts_with("/*") && line.find("*/") != std::string_view::npos;) {
      line = trim(line.substr(line.find("*/") + 2));
    }
  };
  skip_comments();
  if (!line.starts_with('#')) {
    return std::nullopt;
  }
  line.remove_prefix(1);
  skip_comments();
  if (!line.starts_with(directive)) {
    return std::nullopt;
  }
  line.remove_prefix(directive.size());
  skip_comments();
  if (line.find_first_of("\"<") != 0) {
    return "";
  }
  const auto end = line.find_first_of("\">", 1);
  return end != std::string_view::npos ? line.substr(1, end - 1) : "";
}

std::string with_whole_paths(
    std::string_view text,
    const std::function<std::filesystem::path(std::string_view name, bool is_quoted)>& file_of) {
  std::string result;
  while (!text.empty()) {
    const auto line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    text.remove_prefix(line.size());
    const auto name = included_name(line).value_or("");
    const auto at = name.empty() ? 0 : static_cast<std::size_t>(name.data() - line.data());
    if (const auto file =
            name.empty() ? std::filesystem::path{} : file_of(name, line[at - 1] == '"');
        !file.empty()) {
      result.append(line.substr(0, at - 1))
          .append('"' + file.string() + '"')
          .append(line.substr(at + name.size() + 1));
    } else {
      result += line;
    }
  }
  return result;
}

std::string line_directive(std::string_view name, std::size_t number) {
  const auto escaped = replace_all(replace_all(name, "\\", "\\\\"), "\"", "\\\"");
  return fmt::format("#line {} \"{}\"\n", number, one_line(escaped));
}

}  // namespace gpx::base
