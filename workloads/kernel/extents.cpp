#include "workloads/kernel/extents.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "src/base/text.hpp"

namespace gpx::workloads::kernel {
namespace {

/// An `x` separates only plain sizes, since a name may hold one too.
std::vector<std::string> split_extents(const std::string& text) {
  const bool is_plain = text.find_first_not_of("0123456789x, KMGTkiB") == std::string::npos &&
                        !base::leading_digits(text).empty();
  return split_outside_brackets(is_plain ? base::replace_all(text, "x", ",") : text, ',');
}

bool looks_like_thousands(const std::string& item) {
  return item.size() == 3 && item.starts_with('0') && base::leading_digits(item) == item;
}

}  // namespace

std::vector<std::string> split_outside_brackets(std::string_view text, char separator) {
  std::vector<std::string> items(1);
  int depth = 0;
  for (const char c : text) {
    depth += c == '(' || c == '{' ? 1 : 0;
    depth -= c == ')' || c == '}' ? 1 : 0;
    if (c == separator && depth <= 0) {
      items.emplace_back();
    } else {
      items.back() += c;
    }
  }
  for (auto& item : items) {
    item = std::string{base::trim(item)};
  }
  return items;
}

std::vector<std::uint64_t> parse_extents(const std::string& text, const std::string& what,
                                         const Names& names, bool may_be_zero) {
  const auto items = split_extents(text);
  if (std::any_of(items.begin() + 1, items.end(), looks_like_thousands)) {
    throw InvalidArgument{
        fmt::format("{} is {}, but a comma separates dimensions; for one number, write {}", what,
                    base::quote(text), base::join(items, ""))};
  }
  if (items.size() > 3) {
    throw InvalidArgument{
        fmt::format("{} is {}, but must have 1 to 3 dimensions", what, base::quote(text))};
  }
  std::vector<std::uint64_t> extents;
  for (const auto& item : items) {
    const bool is_zero = may_be_zero && evaluate(item, names, what).value == 0;
    extents.push_back(is_zero ? 0 : evaluate_size(item, names, what));
  }
  return extents;
}

Range to_range(const std::vector<std::uint64_t>& extents) {
  if (extents.size() == 3) {
    return {extents[0], extents[1], extents[2]};
  }
  return extents.size() == 2 ? Range{extents[0], extents[1]} : Range{extents.at(0)};
}

}  // namespace gpx::workloads::kernel
