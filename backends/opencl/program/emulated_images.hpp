#pragma once

#include "src/hal/program.hpp"

namespace gpx::opencl {

/// The same program, but with gpx's images in plain memory.
backend::BuildRequest with_emulated_images(backend::BuildRequest request);

/// Turns a parameter of one of the types in gpx/opencl/images.h back into an image or a sampler.
void restore_image_type(Parameter& parameter);

}  // namespace gpx::opencl
