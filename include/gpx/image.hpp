#pragma once

#include <gpx/export.hpp>
#include <gpx/handle.hpp>
#include <gpx/image_format.hpp>
#include <gpx/range.hpp>

namespace gpx {
namespace detail {
class ImageState;
}

/// An image (`cl_mem`, `hipArray_t`).
class GPX_API Image : public detail::Handle<detail::ImageState> {
 public:
  [[nodiscard]] ImageKind kind() const;
  /// In pixels, and then layers.
  [[nodiscard]] Range size() const;
  [[nodiscard]] ImageFormat format() const;
  /// Whether it lies in plain memory; see `Device::emulates_images`.
  [[nodiscard]] bool is_emulated() const;
};

}  // namespace gpx
