#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gpx::compiler {

/// The OpenCL extensions that programs have on HIP, for a target such as "gfx90a" or "sm_90".
std::vector<std::string> extensions_of(std::string_view target);

/// The optional features of OpenCL C 3.0 that work on HIP, by the names of their macros.
std::vector<std::string> opencl_c_features();

/// The options that make clang offer those extensions and features, and nothing else.
std::vector<std::string> feature_options(std::string_view target);

}  // namespace gpx::compiler
