#pragma once

#include <span>
#include <string>
#include <vector>

#include "src/hal/printf_record.hpp"

namespace gpx::code {

/// The text of one call of OpenCL C's `printf`. `items` are its format and its arguments' lanes. A
/// conversion that is malformed, or has no argument, is printed as it is written.
std::string format_printf(std::span<const backend::PrintfItem> items,
                          const std::vector<std::string>& strings);

}  // namespace gpx::code
