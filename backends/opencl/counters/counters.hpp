#pragma once

#include <memory>

#include "backends/opencl/context.hpp"
#include "src/hal/counters.hpp"

namespace gpx::opencl {

/// Throws Unsupported on any platform but AMD's.
std::unique_ptr<backend::Counters> open_counters(const Context& context);

}  // namespace gpx::opencl
