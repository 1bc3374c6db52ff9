#include "workloads/kernel/parameter_names.hpp"

#include <algorithm>
#include <cctype>
#include <string>
#include <vector>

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

}  // namespace

KernelInfo with_parameter_names(KernelInfo kernel, std::string_view source) {
  const auto tokens = tokens_of(source);
  const Tokens start{kernel.name, "("};
  std::vector<Tokens> definitions;
  for (auto token = tokens.begin();
       (token = std::search(token, tokens.end(), start.begin(), start.end())) != tokens.end();) {
    token += 2;
    if (auto names = names_in_list(token, tokens.end()); token != tokens.end() && *token == "{") {
      definitions.push_back(std::move(names));
    }
  }
  // A gpx::Grid at the end is no parameter of the user's.
  auto& parameters = kernel.parameters;
  if (definitions.size() == 1 && definitions.front().size() - parameters.size() <= 1) {
    for (std::size_t index = 0; index < parameters.size(); ++index) {
      parameters[index].name = definitions.front()[index];
    }
  }
  return kernel;
}

}  // namespace gpx::workloads::kernel
