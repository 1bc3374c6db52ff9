#include "workloads/kernel/plan/version.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "src/base/build_words.hpp"
#include "src/base/text.hpp"

namespace gpx::workloads::kernel {
namespace {

/// Returns whether the name was defined.
bool undefine(CompilerOptions& compiler, std::string_view name) {
  return std::erase_if(compiler.defines,
                       [&](const auto& define) { return base::before(define, "=") == name; }) != 0;
}

void define(CompilerOptions& compiler, const std::string& text) {
  undefine(compiler, base::before(text, "="));
  compiler.defines.push_back(text);
}

/// Relative folders start at `start`.
void add_words(CompilerOptions& compiler, const std::vector<std::string>& words,
               const std::filesystem::path& start) {
  for (const auto& [flag, value] : base::read_build_words(words)) {
    if (flag == "-D") {
      define(compiler, value);
    } else if (flag == "-I") {
      compiler.folders.push_back(start / value);
    } else if (flag != "-U" || !undefine(compiler, value)) {
      compiler.others.push_back(flag + value);
    }
  }
}

}  // namespace

std::vector<Version> versions_of(const bench::Values& options) {
  const auto& file = options.text("file");
  std::vector<Version> versions{{base_variant, {file}}};
  for (const auto& text : options.texts("versus")) {
    auto clause = parse_versus(text);
    const auto name = std::filesystem::path{clause.subject}.filename().string();
    versions.push_back({name + text.substr(clause.subject.size()), std::move(clause)});
  }
  for (const auto& text : options.texts("versus-options")) {
    versions.push_back({text.empty() ? "no options" : text, {file, {{"options", text}}}});
  }
  // Files of one name may lie in different folders.
  for (auto version = versions.begin(); version != versions.end(); ++version) {
    if (std::ranges::count(versions.begin(), version, version->variant, &Version::variant) != 0) {
      version->variant += fmt::format(" ({})", version - versions.begin());
    }
  }
  return versions;
}

std::string CompilerOptions::text() const {
  auto words = others;
  for (const auto& define : defines) {
    words.push_back("-D" + define);
  }
  return base::join(words, " ");
}

BuildOptions CompilerOptions::for_build() const {
  BuildOptions build{.defines = defines, .include_directories = folders, .resolve_elements = true};
  for (auto word : others) {
    for (const std::string mark : {" ", "'", "\""}) {
      word = base::replace_all(word, mark, "\\" + mark);
    }
    build.options += word + " ";
  }
  return build;
}

Names CompilerOptions::names() const {
  Names names;
  for (const auto& define : defines) {
    const bool has_value = define.find('=') != std::string::npos;
    names.emplace(base::before(define, "="), has_value ? base::after(define, "=") : "1");
  }
  return names;
}

CompilerOptions compiler_options(const bench::Values& options, const Version& version,
                                 const bench::Values& parameters) {
  const auto& folders = options.texts("include-dir");
  CompilerOptions compiler{.folders = {folders.begin(), folders.end()}};
  if (options.has("options-file")) {
    add_words(compiler, options.texts(options_file_key),
              std::filesystem::path{options.text("options-file")}.parent_path());
  }
  for (const auto& text : options.texts("define")) {
    define(compiler, text);
  }
  if (const auto& given = version.clause.options.has("options") ? version.clause.options : options;
      given.has("options")) {
    add_words(compiler, base::split_words(given.text("options")), {});
  }
  for (const auto& [key, value] : parameters.entries()) {
    if (key.starts_with(define_key)) {
      define(compiler, key.substr(define_key.size()) + "=" + std::get<std::string>(value));
    }
  }
  return compiler;
}

}  // namespace gpx::workloads::kernel
