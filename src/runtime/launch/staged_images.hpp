#pragma once

#include <span>

#include <gpx/argument.hpp>

#include "src/hal/queue.hpp"

/// OpenCL tells no buffer's address, so there an emulated `image1d_buffer` cannot point at its
/// buffer. Kernels work on a copy of the pixels, which lies after the image's header.
namespace gpx::detail {

/// Launches between the copies to and from each such image among `arguments`.
void launch_with_staged_images(backend::Commands& commands, const backend::Launch& launch,
                               std::span<const Argument> arguments);

}  // namespace gpx::detail
