#pragma once

#include <optional>
#include <string_view>

#include "workloads/kernel/data/type.hpp"
#include "workloads/kernel/expression.hpp"

namespace gpx::workloads::kernel {

/// Reads a type that the user put first: "float4", or a struct such as "{float x, y; int n[4]}" or
/// "packed{char, int}". Returns nothing for text that is no type, and throws InvalidArgument for a
/// struct with a mistake.
std::optional<Type> parse_type(std::string_view text, Language language, const Names& names);

}  // namespace gpx::workloads::kernel
