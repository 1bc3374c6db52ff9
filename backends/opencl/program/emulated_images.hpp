#pragma once

#include <string>

#include "src/hal/program.hpp"

namespace gpx::compiler {

/// For an OpenCL device: the same program, but with gpx's images in plain memory.
backend::BuildRequest with_emulated_images(backend::BuildRequest request);

}  // namespace gpx::compiler
