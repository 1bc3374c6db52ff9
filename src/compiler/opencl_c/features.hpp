#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gpx::compiler {

/// The OpenCL extensions that programs have on HIP, for a target such as "gfx90a" or "sm_90".
std::vector<std::string> extensions_of(std::string_view target);

/// The options that make clang offer those extensions, the optional features of OpenCL C 3.0 that
/// work, and nothing else.
std::vector<std::string> feature_options(std::string_view target);

}  // namespace gpx::compiler
