#include "src/compiler/opencl_c/samplers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "src/base/digest.hpp"
#include "src/base/directives.hpp"
#include "src/base/os/files.hpp"
#include "src/base/text.hpp"
#include "src/code/request/build_request.hpp"
#include "src/code/request/includes.hpp"

namespace gpx::compiler {
namespace {

namespace fs = std::filesystem;
using std::string_view;

/// The length of the word, comment, literal or directive that `text` starts with; else 1.
std::size_t token_length(string_view text) {
  constexpr string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
  const auto through = [&](char end) {
    std::size_t at = 1;
    while (at < text.size() && text[at] != end && text[at] != '\n') {
      at += text[at] == '\\' ? 2U : 1U;
    }
    return at + 1;
  };
  if (text.starts_with("/*")) {
    return std::min(text.find("*/", 2), text.size()) + 2;
  }
  if (text.starts_with("//") || text.starts_with('#')) {
    // A comment may start in a directive, and end on a later line.
    const auto line = text.substr(0, through('\n'));
    return text.starts_with('#') ? std::min(line.size(), line.find("/*")) : line.size();
  }
  if (text.starts_with('"') || text.starts_with('\'')) {
    return through(text.front());
  }
  return std::max<std::size_t>(text.find_first_not_of(letters), 1);
}

/// Each branch of an `#if` may open the same brace, so each starts at the depth of the first.
void follow_condition(string_view directive, int& depth, std::vector<int>& depths_at_if) {
  const auto word = base::trim(directive.substr(1));
  if (word.starts_with("if")) {
    depths_at_if.push_back(depth);
  } else if (!depths_at_if.empty() && word.starts_with("el")) {
    depth = depths_at_if.back();
  } else if (!depths_at_if.empty() && word.starts_with("endif")) {
    depths_at_if.pop_back();
  }
}

std::string qualify_samplers(string_view text) {
  std::string result;
  int depth = 0;
  std::vector<int> depths_at_if;
  bool is_qualified = false;
  std::size_t type_start = string_view::npos;
  while (!text.empty()) {
    const auto token = text.substr(0, token_length(text));
    text.remove_prefix(token.size());
    depth += static_cast<int>(token == "{" || token == "(") -
             static_cast<int>(token == "}" || token == ")");
    if (token.starts_with('#')) {
      follow_condition(token, depth, depths_at_if);
    } else if (token == ";" || token == "}") {
      is_qualified = false;
      type_start = string_view::npos;
    } else if (depth == 0 && (token == "constant" || token == "__constant")) {
      is_qualified = true;
    } else if (depth == 0 && token == "sampler_t") {
      type_start = result.size();
    } else if (depth == 0 && token == "=" && type_start != string_view::npos &&
               !std::exchange(is_qualified, true)) {
      result.insert(type_start, "__constant ");
    }
    result += token;
  }
  return result;
}

class Rewriter {
 public:
  explicit Rewriter(const backend::BuildRequest& request)
      : directories_{&request.include_directories} {}

  /// Nothing if neither the text nor its headers need a change. `name` starts after
  /// `leading_lines`.
  std::optional<std::string> rewrite(const std::string& text, const fs::path& folder,
                                     const std::string& name, std::size_t leading_lines) {
    const auto qualified = qualify_samplers(text);
    bool is_changed = qualified != text;
    std::string result;
    std::size_t number = 0;
    for (string_view rest = qualified; !rest.empty();) {
      const auto token = rest.substr(0, token_length(rest));
      rest.remove_prefix(token.size());
      number += static_cast<std::size_t>(std::ranges::count(token, '\n'));
      const auto included = base::included_name(token);
      const auto files =
          included ? code::find_include(*included, folder, *directories_) : std::vector<fs::path>{};
      if (files.empty()) {
        result += base::trim(token) == "#pragma once" ? "\n" : token;
      } else if (const auto& header = pasted(files.front())) {
        result += *header + base::line_directive(name, number + 1 - leading_lines);
        is_changed = true;
      } else {
        // A pasted header has lost its own folder.
        result += folder.empty() ? std::string{token}
                                 : base::replace_all(token, *included, files.front().string());
      }
    }
    return is_changed ? std::optional{result} : std::nullopt;
  }

 private:
  const std::optional<std::string>& pasted(const fs::path& file) {
    const auto [entry, is_new] = headers_.try_emplace(fs::canonical(file));
    if (!is_new) {
      return entry->second;
    }
    const auto text = base::clean_text(base::read_file(file));
    if (const auto body = rewrite(text, fs::absolute(file).parent_path(), file.string(), 0)) {
      const auto guard = "GPX_ONCE_" + base::digest_of(entry->first.string());
      const auto* define = text.find("#pragma once") != std::string::npos ? "#define" : "#undef";
      entry->second = fmt::format("#ifndef {0}\n{1} {0}\n{2}{3}\n#endif\n", guard, define,
                                  base::line_directive(file.string()), *body);
    }
    return entry->second;
  }

  const std::vector<fs::path>* directories_;
  std::map<fs::path, std::optional<std::string>> headers_;
};

}  // namespace

std::string with_constant_samplers(const backend::BuildRequest& request) {
  return Rewriter{request}
      .rewrite(request.text, {}, request.name, request.leading_lines)
      .value_or(request.text);
}

}  // namespace gpx::compiler
