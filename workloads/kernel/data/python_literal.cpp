#include "workloads/kernel/data/python_literal.hpp"

#include <algorithm>
#include <cctype>

#include "src/base/text.hpp"

namespace gpx::workloads::kernel {
namespace {

constexpr int max_literal_depth = 64;

bool take_mark(std::string_view& rest, char mark) {
  rest = base::trim(rest);
  const bool is_there = rest.starts_with(mark);
  rest.remove_prefix(is_there ? 1 : 0);
  return is_there;
}

std::optional<PythonLiteral> take_string(std::string_view& rest, char quote) {
  PythonLiteral string{PythonLiteral::Kind::string};
  for (std::size_t at = 0; at < rest.size(); ++at) {
    if (rest[at] == quote) {
      rest.remove_prefix(at + 1);
      return string;
    }
    if (rest[at] == '\\' && at + 1 < rest.size()) {
      ++at;
    }
    string.text += rest[at];
  }
  return std::nullopt;
}

std::optional<PythonLiteral> take_literal(std::string_view& rest, int depth);

std::optional<PythonLiteral> take_items(std::string_view& rest, PythonLiteral::Kind kind,
                                        char close, int depth) {
  PythonLiteral group{kind};
  while (!take_mark(rest, close)) {
    const bool is_key = kind == PythonLiteral::Kind::dictionary && group.items.size() % 2 == 0;
    auto item = depth < max_literal_depth ? take_literal(rest, depth + 1) : std::nullopt;
    if (!item ||
        !(is_key ? take_mark(rest, ':') : take_mark(rest, ',') || rest.starts_with(close))) {
      return std::nullopt;
    }
    group.items.push_back(std::move(*item));
  }
  return group;
}

std::optional<PythonLiteral> take_literal(std::string_view& rest, int depth) {
  using enum PythonLiteral::Kind;
  for (const auto& [kind, marks] : {std::pair{tuple, "()"}, {list, "[]"}, {dictionary, "{}"}}) {
    if (take_mark(rest, marks[0])) {
      return take_items(rest, kind, marks[1], depth);
    }
  }
  for (const char quote : {'\'', '"'}) {
    if (take_mark(rest, quote)) {
      return take_string(rest, quote);
    }
  }
  const std::string text{rest.begin(), std::ranges::find_if(rest, [](unsigned char c) {
                           return std::isalnum(c) == 0;
                         })};
  rest.remove_prefix(text.size());
  return text.empty() ? std::nullopt : std::optional{PythonLiteral{word, text}};
}

}  // namespace

const PythonLiteral* PythonLiteral::find(std::string_view key) const {
  for (std::size_t index = 0; kind == Kind::dictionary && index + 1 < items.size(); index += 2) {
    if (items[index].text == key) {
      return &items[index + 1];
    }
  }
  return nullptr;
}

std::optional<PythonLiteral> parse_python_literal(std::string_view text) {
  auto literal = take_literal(text, 0);
  return base::trim(text).empty() ? literal : std::nullopt;
}

std::string python_string(std::string_view text) {
  return "'" + base::replace_all(base::replace_all(text, "\\", "\\\\"), "'", "\\'") + "'";
}

}  // namespace gpx::workloads::kernel
