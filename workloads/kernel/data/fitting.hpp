#pragma once

#include <string>

#include "workloads/kernel/data/array.hpp"

/// Lays out an array from a file as a parameter needs it. Whatever could be misread throws
/// InvalidArgument, with the file's `name`.
namespace gpx::workloads::kernel {

/// Gives as many elements of `wanted` as the file has. An opaque type takes the file's own, which
/// must have its size unless that is 1. Throws OutOfMemory for more than `max_bytes`.
Array fit_to_elements(Array file, const Type& wanted, Language language, std::size_t max_bytes,
                      const std::string& name);

/// Gives pixels of the type and shape of `image`.
Array fit_to_image(const Array& file, const Array& image, const std::string& name);

}  // namespace gpx::workloads::kernel
