#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "src/hal/kernel.hpp"

namespace gpx::code {

/// The kernels of an AMD GPU code object of version 3 or later; none for any other file.
std::vector<backend::KernelDescription> read_amd_kernels(std::string_view code_object);

/// The compiler named in a code object's `.comment`, such as "AMD clang version 18.0.0".
std::string read_amd_compiler(std::string_view code_object);

}  // namespace gpx::code
