#pragma once

#include <string>
#include <vector>

#include <gpx/range.hpp>

#include "workloads/kernel/expression.hpp"

namespace gpx::workloads::kernel {

/// Splits at each `separator` that is in no brackets, so that "min(A,B),C" has two items.
std::vector<std::string> split_outside_brackets(std::string_view text, char separator);

/// Reads "X[,Y[,Z]]", where each is an expression, or "XxYxZ" of plain sizes. `what` names the text
/// in an error.
std::vector<std::uint64_t> parse_extents(const std::string& text, const std::string& what,
                                         const Names& names, bool may_be_zero = false);
Range to_range(const std::vector<std::uint64_t>& extents);

}  // namespace gpx::workloads::kernel
