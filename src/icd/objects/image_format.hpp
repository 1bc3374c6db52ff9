#pragma once

#include <optional>
#include <vector>

#include <gpx/image_format.hpp>

#include "src/icd/objects/context.hpp"

namespace gpx::icd {

/// Nothing unless `type` is that of an image.
std::optional<ImageKind> image_kind_of(cl_mem_object_type type);

/// How many sizes an image has. An array's layers count as one.
std::size_t dimensions_of(ImageKind kind);

cl_image_format to_opencl(const ImageFormat& format);

/// The formats that every device of the context has.
std::vector<ImageFormat> supported_formats(const Context& context, ImageKind kind);

/// Throws one error if `format` is not a format of OpenCL's, and another if it is not supported.
ImageFormat checked_format(const Context& context, ImageKind kind, const cl_image_format* format);

}  // namespace gpx::icd
