#pragma once

#include "tests/icd/support/driver_test.hpp"

namespace gpx::test {

/// Each pixel of it is one of the `Values`.
inline constexpr cl_image_format rgba_bytes{CL_RGBA, CL_UNSIGNED_INT8};

inline cl_image_desc describe_image(cl_mem_object_type type, std::size_t width,
                                    std::size_t height = 0, std::size_t depth_or_layers = 0) {
  cl_image_desc description{};
  description.image_type = type;
  description.image_width = width;
  description.image_height = height;
  (type == CL_MEM_OBJECT_IMAGE3D ? description.image_depth : description.image_array_size) =
      depth_or_layers;
  return description;
}

inline Memory make_image_2d(cl_context context, std::size_t width, Values pixels,
                            const cl_image_format& format = rgba_bytes) {
  return Memory{clCreateImage2D(context, CL_MEM_COPY_HOST_PTR, &format, width,
                                pixels.size() / width, 0, pixels.data(), Gives{})};
}

inline Values pixels_of(cl_command_queue queue, cl_mem image, const Xyz& region) {
  Values pixels(region[0] * region[1] * region[2]);
  check(clEnqueueReadImage(queue, image, CL_TRUE, Xyz{}, region, 0, 0, pixels.data(), 0, nullptr,
                           nullptr));
  return pixels;
}

}  // namespace gpx::test
