#pragma once

#include <memory>

#include <gpx/backend/counters.hpp>

#include "backends/opencl/context.hpp"

namespace gpx::opencl {

/// Throws Unsupported on any platform but AMD's.
std::unique_ptr<backend::Counters> open_counters(const Context& context);

}  // namespace gpx::opencl
