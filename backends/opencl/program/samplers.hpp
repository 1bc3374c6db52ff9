#pragma once

#include <string>

#include "src/hal/program.hpp"

namespace gpx::opencl {

/// The request's text, with `__constant` before each program-scope `sampler_t` that lacks it. A
/// real sampler may omit it, but gpx's is an integer, which may not. Headers that declare one are
/// pasted in.
std::string with_constant_samplers(const backend::BuildRequest& request);

}  // namespace gpx::opencl
