#include "src/code/request/build_request.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include <gpx/error.hpp>

#include "src/base/build_words.hpp"
#include "src/base/directives.hpp"
#include "src/base/os/files.hpp"
#include "src/base/text.hpp"
#include "src/code/request/includes.hpp"
#include "src/hal/type_names.hpp"

namespace gpx::code {
namespace {

using base::quote;

std::string define_line(std::string_view define) {
  const auto equals = define.find('=');
  const auto name = define.substr(0, equals);
  if (name.empty() || (std::isalpha(static_cast<unsigned char>(name[0])) == 0 && name[0] != '_') ||
      define.find_first_of("\r\n") != std::string_view::npos || define.ends_with('\\')) {
    throw InvalidArgument{
        fmt::format("the define {} must be NAME or NAME=VALUE, on one line", quote(define))};
  }
  return fmt::format("#define {} {}\n", name,
                     equals == std::string_view::npos ? "1" : define.substr(equals + 1));
}

void add_directory(backend::BuildRequest& request, const std::filesystem::path& directory) {
  request.include_directories.push_back(
      std::filesystem::absolute(directory.empty() ? "." : directory));
}

/// Relative include folders start at `base`.
void add_options(backend::BuildRequest& request, const std::vector<std::string>& words,
                 const std::filesystem::path& base) {
  for (const auto& [flag, value] : base::read_build_words(words)) {
    if (flag.empty()) {
      request.options.push_back(value);
    } else if (flag == "-I") {
      add_directory(request, base / value);
    } else {
      request.text += flag == "-D" ? define_line(value) : "#undef " + value + "\n";
    }
  }
}

void add_options_file(backend::BuildRequest& request, const std::filesystem::path& path) {
  const auto words = base::read_words(path);
  try {
    add_options(request, words, path.parent_path());
  } catch (const InvalidArgument& error) {
    throw InvalidArgument{fmt::format("in {}: {}", quote(path.string()), error.what())};
  }
}

}  // namespace

backend::BuildRequest make_build_request(const Source& source, const BuildOptions& options) {
  backend::BuildRequest request{.language = source.language(),
                                .name = source.name(),
                                .text = base::line_directive("<build options>")};
  if (!source.directory().empty()) {
    add_directory(request, source.directory());
  }
  for (const auto& directory : options.include_directories) {
    add_directory(request, directory);
  }
  if (!options.options_file.empty()) {
    add_options_file(request, options.options_file);
  }
  for (const auto& define : options.defines) {
    request.text += define_line(define);
  }
  if (options.resolve_elements && source.language() == Language::opencl_c) {
    request.text += define_line(backend::resolve_elements_macro);
  }
  add_options(request, base::split_words(options.options), {});

  request.text += base::line_directive(source.name());
  request.leading_lines = static_cast<std::size_t>(std::ranges::count(request.text, '\n'));
  request.text += with_unambiguous_includes(source.text(), request.include_directories) + "\n";
  return request;
}

}  // namespace gpx::code
