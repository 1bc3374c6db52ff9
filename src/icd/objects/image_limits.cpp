#include "src/icd/objects/image_limits.hpp"

#include <algorithm>
#include <cstdint>

namespace gpx::icd {

ImageLimits::ImageLimits(const gpx::Device& device) {
  using enum ImageKind;
  // An emulated image has no limit but memory, and programs keep these in an `int`.
  const auto side = [&](ImageKind kind, std::size_t axis) {
    return std::min<std::size_t>(device.max_image_size(kind)[axis], INT32_MAX);
  };
  width = std::min(
      {side(image1d, 0), side(image1d_array, 0), side(image2d, 0), side(image2d_array, 0)});
  height = std::min(side(image2d, 1), side(image2d_array, 1));
  layers = std::min(side(image1d_array, 1), side(image2d_array, 2));
  buffer_width = side(image1d_buffer, 0);
  volume = {side(image3d, 0), side(image3d, 1), side(image3d, 2)};
}

Extent ImageLimits::largest(ImageKind kind) const {
  switch (kind) {
    case ImageKind::image1d:
      return {width, 1, 1};
    case ImageKind::image1d_buffer:
      return {buffer_width, 1, 1};
    case ImageKind::image1d_array:
      return {width, layers, 1};
    case ImageKind::image2d:
      return {width, height, 1};
    case ImageKind::image2d_array:
      return {width, height, layers};
    default:
      return volume;
  }
}

}  // namespace gpx::icd
