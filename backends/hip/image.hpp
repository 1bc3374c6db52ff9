#pragma once

#include <optional>

#include "backends/hip/buffer.hpp"
#include "src/hal/image.hpp"

namespace gpx::hip {

/// An array of the pixels' bits. Kernels fetch those through a surface, and convert and filter them
/// in software: HIP's textures fix the sampler with the image, and differ from OpenCL's rules.
class Image final : public backend::Image {
 public:
  Image(int device, hipStream_t service_stream, const backend::ImageShape& shape);

  [[nodiscard]] hipArray_t array() const { return array_.get(); }
  /// The device address of the ImageHeader, which is what a kernel takes for the image.
  [[nodiscard]] std::byte* header() const { return header_->pointer(); }

  void* raw() override { return array(); }
  [[nodiscard]] bool can_be_filled() const override { return false; }

 private:
  class Surface {
   public:
    Surface(int device, hipArray_t array);
    Surface(const Surface&) = delete;
    Surface& operator=(const Surface&) = delete;
    ~Surface();

    [[nodiscard]] std::uint64_t bits() const;

   private:
    int device_;
    hipSurfaceObject_t object_{};
  };

  Owned<hipArray_t> array_;
  Surface surface_;
  std::optional<Buffer> header_;
};

}  // namespace gpx::hip
