#include "backends/opencl/program/samplers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "src/base/digest.hpp"
#include "src/base/directives.hpp"
#include "src/base/os/files.hpp"
#include "src/base/text.hpp"
#include "src/code/request/build_request.hpp"
#include "src/code/request/includes.hpp"

namespace gpx::opencl {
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

/// Follows the declarations at the program scope of one file, a token at a time.
class Scanner {
 public:
  /// `types` has the names of `sampler_t`, and gains those that the file adds.
  explicit Scanner(std::set<std::string, std::less<>>& types) : types_{&types} {}

  /// `place` is where the token goes in the result. Returns where `__constant` is missing, if the
  /// token shows that it is.
  std::optional<std::size_t> take(string_view token, std::size_t place) {
    if (token.starts_with('#')) {
      follow_condition(base::trim(token.substr(1)));
    } else if (token == "{" || token == "(") {
      // The braces of `extern "C"` open no scope.
      depth_ += last_ == "\"C\"" ? 0 : 1;
    } else if (token == "}" || token == ")") {
      depth_ = std::max(depth_ - 1, 0);
    }
    std::optional<std::size_t> missing;
    if (token == ";" && declaration_.is_typedef && declaration_.type) {
      types_->emplace(last_);
    }
    if (token == ";" || token == "}") {
      declaration_ = {};
    } else if (depth_ == 0) {
      declaration_.is_typedef |= token == "typedef";
      declaration_.is_settled |= token == "constant" || token == "__constant";
      if (declaration_.is_settled || token == "=") {
        missing = declaration_.is_settled ? std::nullopt : declaration_.type;
        declaration_ = {.is_settled = true};
      } else if (types_->contains(token)) {
        declaration_.type = place;
      }
    }
    last_ = base::trim(token).empty() || token.starts_with('/') ? last_ : token;
    return missing;
  }

 private:
  struct Declaration {
    std::optional<std::size_t> type{};
    bool is_typedef = false;
    bool is_settled = false;
  };

  /// Each branch of an `#if` may open the same brace, so each starts at the depth of the first.
  void follow_condition(string_view word) {
    if (word.starts_with("if")) {
      depths_at_if_.push_back(depth_);
    } else if (!depths_at_if_.empty() && word.starts_with("el")) {
      depth_ = depths_at_if_.back();
    } else if (!depths_at_if_.empty() && word.starts_with("endif")) {
      depths_at_if_.pop_back();
    }
  }

  std::set<std::string, std::less<>>* types_;
  Declaration declaration_;
  string_view last_;
  int depth_ = 0;
  std::vector<int> depths_at_if_;
};

class Rewriter {
 public:
  explicit Rewriter(const backend::BuildRequest& request)
      : directories_{&request.include_directories} {}

  /// Nothing if neither the text nor its headers need a change. `name` starts after
  /// `leading_lines`.
  std::optional<std::string> rewrite(const std::string& text, const fs::path& folder,
                                     const std::string& name, std::size_t leading_lines) {
    Scanner scanner{sampler_types_};
    bool is_changed = false;
    std::string result;
    std::size_t number = 0;
    for (string_view rest = text; !rest.empty();) {
      const auto token = rest.substr(0, token_length(rest));
      rest.remove_prefix(token.size());
      number += static_cast<std::size_t>(std::ranges::count(token, '\n'));
      if (const auto place = scanner.take(token, result.size())) {
        result.insert(*place, "__constant ");
        is_changed = true;
      }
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
  std::set<std::string, std::less<>> sampler_types_{"sampler_t"};
};

}  // namespace

std::string with_constant_samplers(const backend::BuildRequest& request) {
  return Rewriter{request}
      .rewrite(request.text, {}, request.name, request.leading_lines)
      .value_or(request.text);
}

}  // namespace gpx::opencl
