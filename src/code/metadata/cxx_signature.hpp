#pragma once

#include "src/hal/kernel.hpp"

namespace gpx::code {

/// Empty for a symbol that is not mangled.
std::string demangle(const std::string& symbol);

/// Takes a HIP C++ kernel's name and parameter types from its mangled symbol, which is the only
/// place where HIP's compilers report types. An `extern "C"` kernel keeps the sizes that it has.
void read_cxx_signature(backend::KernelDescription& kernel);

}  // namespace gpx::code
