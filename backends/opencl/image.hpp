#pragma once

#include "backends/opencl/context.hpp"
#include "src/hal/image.hpp"

namespace gpx::opencl {

class Image final : public backend::Image {
 public:
  Image(Owned<cl_mem> memory, ImageKind kind);
  /// Only an `image1d_buffer` takes a `buffer`.
  Image(const Context& context, const backend::ImageShape& shape, cl_mem buffer = nullptr);

  [[nodiscard]] ImageKind kind() const { return kind_; }

  void* raw() override { return memory_.get(); }
  [[nodiscard]] bool can_be_filled() const override { return true; }
  [[nodiscard]] bool is_read_only() const override { return is_read_only_; }

 private:
  Owned<cl_mem> memory_;
  ImageKind kind_;
  bool is_read_only_ = false;
};

inline cl_mem handle_of(backend::Image& image) {
  return static_cast<cl_mem>(image.raw());
}

backend::Extent max_image_size(const Context& context, ImageKind kind);
bool has_image_format(const Context& context, ImageKind kind, const ImageFormat& format);

/// Throws Unsupported for an image that gpx could not have made.
backend::ImageShape shape_of(cl_mem image);

}  // namespace gpx::opencl
