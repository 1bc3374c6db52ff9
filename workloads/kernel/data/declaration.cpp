#include "workloads/kernel/data/declaration.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "src/base/text.hpp"
#include "src/hal/type_names.hpp"
#include "workloads/kernel/extents.hpp"

namespace gpx::workloads::kernel {
namespace {

constexpr std::ptrdiff_t max_structs = 64;
constexpr std::string_view name_letters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";

/// Takes each "[N]" off the end of `text`.
std::vector<std::size_t> take_extents(std::string_view& text, const Names& names) {
  std::vector<std::size_t> extents;
  while (text.ends_with(']') && text.find('[') != std::string_view::npos) {
    const auto open = text.rfind('[');
    extents.insert(extents.begin(), evaluate_size(text.substr(open + 1, text.size() - open - 2),
                                                  names, "a field's length"));
    text = base::trim(text.substr(0, open));
  }
  return extents;
}

/// Reads "TYPE [NAME]", or a name alone that shares the type of the field before it, as in C.
Field parse_field(const std::string& item, const Type* shared, Language language,
                  const Names& names) {
  std::string_view text = item;
  Field field{.name = "", .type = {}, .extents = take_extents(text, names)};
  const auto name_start = text.find_last_not_of(name_letters) + 1;
  auto type = text.ends_with('}') || text.find('{') == std::string_view::npos
                  ? parse_type(text, language, names)
                  : std::nullopt;
  if (!type && name_start < text.size()) {
    field.name = text.substr(name_start);
    type = name_start == 0 && shared != nullptr
               ? *shared
               : parse_type(base::trim(text.substr(0, name_start)), language, names);
  }
  if (!type || type->is_opaque()) {
    throw InvalidArgument{fmt::format(
        "the field {} must be a built-in type or a struct in braces, and perhaps a name",
        base::quote(item))};
  }
  field.type = std::move(*type);
  return field;
}

std::vector<Field> parse_fields(std::string_view text, Language language, const Names& names) {
  std::vector<Field> fields;
  std::set<std::string> taken;
  for (const auto& declaration : split_outside_brackets(text, ';')) {
    if (declaration.empty() && !fields.empty()) {
      continue;
    }
    bool follows_name = false;
    for (const auto& item : split_outside_brackets(declaration, ',')) {
      auto field = parse_field(item, follows_name ? &fields.back().type : nullptr, language, names);
      follows_name = !field.name.empty();
      if (!follows_name) {
        field.name = fmt::format("f{}", fields.size());
      }
      if (!taken.insert(field.name).second) {
        throw InvalidArgument{"two fields are named " + base::quote(field.name)};
      }
      fields.push_back(std::move(field));
    }
  }
  return fields;
}

}  // namespace

std::optional<Type> parse_type(std::string_view text, Language language, const Names& names) {
  const auto open = text.find('{');
  if (open == std::string_view::npos) {
    Parameter named;
    return backend::read_type_name(text, named)
               ? std::optional{vector_type(named.scalar, named.lanes, language)}
               : std::nullopt;
  }
  const auto keyword = base::trim(text.substr(0, open));
  if (!text.ends_with('}') || (!keyword.empty() && keyword != "struct" && keyword != "packed") ||
      std::ranges::count(text, '{') > max_structs) {
    throw InvalidArgument{"a struct must be its fields in braces, as in {float x; int n}"};
  }
  return struct_type(parse_fields(text.substr(open + 1, text.size() - open - 2), language, names),
                     keyword == "packed");
}

}  // namespace gpx::workloads::kernel
