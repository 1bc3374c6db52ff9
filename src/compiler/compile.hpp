#pragma once

#include <string>

#include "src/hal/program.hpp"

namespace gpx::compiler {

/// Compiles either language for HIP on a target such as "gfx90a:xnack-" or "sm_90", with no GPU.
backend::CodeObject compile(const backend::BuildRequest& request, const std::string& target);

}  // namespace gpx::compiler
