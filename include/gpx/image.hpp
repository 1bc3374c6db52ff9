#pragma once

#include <gpx/export.hpp>
#include <gpx/handle.hpp>
#include <gpx/image_format.hpp>
#include <gpx/range.hpp>

namespace gpx {
namespace detail {
class ImageState;
}

/// A 2D or 3D image (`cl_mem`, `hipArray_t`).
class GPX_API Image : public detail::Handle<detail::ImageState> {
 public:
  /// In pixels.
  [[nodiscard]] Range size() const;
  [[nodiscard]] ImageFormat format() const;
  /// Whether it lies in plain memory; see `Device::emulates_images`.
  [[nodiscard]] bool is_emulated() const;
};

}  // namespace gpx
