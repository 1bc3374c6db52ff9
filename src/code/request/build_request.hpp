#pragma once

#include <gpx/source.hpp>

#include "src/hal/program.hpp"

namespace gpx::code {

/// Brings every way to give an option into one form, which needs no quoting for any compiler.
backend::BuildRequest make_build_request(const Source& source, const BuildOptions& options);

}  // namespace gpx::code
