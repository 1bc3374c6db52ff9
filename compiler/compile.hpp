#pragma once

#include <string>

#include <gpx/backend/program.hpp>

namespace gpx::compiler {

/// Compiles for a target such as "gfx90a:xnack-" or "sm_90", with no GPU. The compiler runs in a
/// child process: it may crash, and its LLVM aborts a process that holds PoCL's.
backend::CodeObject compile(const backend::BuildRequest& request, const std::string& target);

}  // namespace gpx::compiler
