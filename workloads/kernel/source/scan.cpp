#include "workloads/kernel/source/scan.hpp"

#include <algorithm>
#include <cctype>
#include <span>

#include "src/base/text.hpp"

namespace gpx::workloads::kernel {
namespace {

using Tokens = std::vector<std::string_view>;

bool is_in_word(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

/// Words and single marks, without comments.
Tokens tokens_of(std::string_view text) {
  Tokens tokens;
  while (!text.empty()) {
    if (text.starts_with("//") || text.starts_with("/*")) {
      text = base::after(text.substr(2), text[1] == '/' ? "\n" : "*/");
      continue;
    }
    const auto length =
        std::max<std::ptrdiff_t>(std::ranges::find_if_not(text, is_in_word) - text.begin(), 1);
    const auto token = text.substr(0, static_cast<std::size_t>(length));
    if (!base::trim(token).empty()) {
      tokens.push_back(token);
    }
    text.remove_prefix(token.size());
  }
  return tokens;
}

/// The last word of each item in the list that starts at `token`, apart from brackets and defaults.
Tokens names_in_list(Tokens::const_iterator& token, Tokens::const_iterator end) {
  Tokens names(1);
  bool is_in_default = false;
  for (int depth = 0; token != end && depth >= 0; ++token) {
    const char mark = token->front();
    if (depth == 0 && mark == ',') {
      names.emplace_back();
      is_in_default = false;
    } else if (depth == 0 && is_in_word(mark) && !is_in_default) {
      names.back() = *token;
    }
    is_in_default = is_in_default || mark == '=';
    depth += std::string_view{"([<"}.find(mark) != std::string_view::npos ? 1 : 0;
    depth -= std::string_view{")]>"}.find(mark) != std::string_view::npos ? 1 : 0;
  }
  return names;
}

using Position = Tokens::const_iterator;

/// The position after the bracket that closes the one at `open`.
Position after_brackets(Position open, Position end) {
  int depth = 0;
  for (auto token = open; token != end; ++token) {
    depth += *token == "[" || *token == "{" ? 1 : 0;
    depth -= *token == "]" || *token == "}" ? 1 : 0;
    if (depth == 0) {
      return token + 1;
    }
  }
  return end;
}

struct Definition {
  Tokens parameter_names;
  Position body;
  Position end;
};

/// Conditional compilation may give a kernel several.
std::vector<Definition> definitions_of(const std::string& kernel, const Tokens& tokens) {
  const Tokens start{kernel, "("};
  std::vector<Definition> definitions;
  for (auto token = tokens.begin();
       (token = std::search(token, tokens.end(), start.begin(), start.end())) != tokens.end();) {
    token += 2;
    if (auto names = names_in_list(token, tokens.end()); token != tokens.end() && *token == "{") {
      definitions.push_back({std::move(names), token, after_brackets(token, tokens.end())});
    }
  }
  return definitions;
}

/// Whether the name at `use` is in `y[i] = `, `y[i].x = `, `*y = ` or `write_imagef(y, `.
bool is_store(Position use, const Definition& definition) {
  const auto is = [&](Position token, std::string_view text) {
    return token < definition.end && *token == text;
  };
  if (use[-1] == "(" && use[-2].starts_with("write_image")) {
    return true;
  }
  auto next = use + 1;
  if (!is(next, "[") && use[-1] != "*") {
    return false;
  }
  while (is(next, "[") || (is(next, ".") && next + 1 < definition.end)) {
    next = is(next, "[") ? after_brackets(next, definition.end) : next + 2;
  }
  // A `*` before an indexed name would store through a pointer that was read from it.
  return is(next, "=") && !is(next + 1, "=") && (use[-1] != "*" || next == use + 1);
}

bool is_named_by_a_macro(std::string_view source, const std::string& name) {
  return std::ranges::any_of(
      base::split(base::replace_all(source, "\\\n", ""), '\n'), [&](const std::string& line) {
        return line.starts_with('#') && has_words(line, {"define"}) && has_words(line, {name});
      });
}

}  // namespace

KernelInfo with_parameter_names(KernelInfo kernel, std::string_view source) {
  const auto tokens = tokens_of(source);
  const auto definitions = definitions_of(kernel.name, tokens);
  // A gpx::Grid at the end is no parameter of the user's.
  auto& parameters = kernel.parameters;
  if (definitions.size() == 1 && definitions[0].parameter_names.size() - parameters.size() <= 1) {
    for (std::size_t index = 0; index < parameters.size(); ++index) {
      parameters[index].name = definitions[0].parameter_names[index];
    }
  }
  return kernel;
}

bool only_writes(std::string_view source, const std::string& kernel, const std::string& parameter) {
  const auto tokens = tokens_of(source);
  const auto definitions = definitions_of(kernel, tokens);
  const auto only_stores = [&](const Definition& definition) {
    bool is_used = false;
    for (auto token = definition.body; token != definition.end; ++token) {
      if (*token == "include" || (*token == parameter && !is_store(token, definition))) {
        return false;
      }
      is_used = is_used || *token == parameter;
    }
    return is_used;
  };
  return !definitions.empty() && std::ranges::all_of(definitions, only_stores) &&
         !is_named_by_a_macro(source, parameter);
}

bool has_words(std::string_view source, const std::vector<std::string_view>& words) {
  const auto tokens = tokens_of(source);
  return !std::ranges::search(tokens, words).empty();
}

}  // namespace gpx::workloads::kernel
