#pragma once

#include <cstddef>

#include <gpx/device.hpp>

#include "src/icd/opencl.hpp"

namespace gpx::icd {

/// A device's largest images, as OpenCL states them. It has one width for four kinds of image,
/// where a runtime may have one for each, so the least holds for them all.
struct ImageLimits {
  explicit ImageLimits(const gpx::Device& device);

  /// An axis that the kind lacks has 1.
  [[nodiscard]] Extent largest(ImageKind kind) const;

  std::size_t width = 0;
  std::size_t height = 0;
  std::size_t layers = 0;
  std::size_t buffer_width = 0;
  Extent volume{};
};

}  // namespace gpx::icd
