#pragma once

#include <string>

#include "workloads/common/elements.hpp"
#include "workloads/kernel/expression.hpp"

namespace gpx::workloads::kernel {

/// Reads a literal, a name or an integer expression that the type can hold. Throws InvalidArgument,
/// or NoValue if only these names' values are at fault.
Number parse_number(const std::string& text, ScalarType type, const Names& names);

}  // namespace gpx::workloads::kernel
