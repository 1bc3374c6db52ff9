#pragma once

#include <optional>

#include "backends/hip/buffer.hpp"
#include "backends/hip/platform/textures.hpp"
#include "src/hal/image.hpp"

namespace gpx::hip {

/// An array of the pixels' bits, as unsigned words. HIP C++ kernels fetch those through a surface,
/// and convert them in software. OpenCL C reads through textures, which view the bits as the
/// format.
class Image final : public backend::Image {
 public:
  Image(int device, hipStream_t service_stream, const backend::ImageShape& shape);
  /// An `image1d_buffer`, which has no array.
  Image(int device, hipStream_t service_stream, const backend::ImageShape& shape,
        std::byte* pixels);

  [[nodiscard]] ImageKind kind() const { return kind_; }
  [[nodiscard]] hipArray_t array() const { return array_.get(); }
  /// The device address of the ImageHeader, which is what a kernel takes for the image.
  [[nodiscard]] std::byte* header() const { return header_->pointer(); }
  /// What a kernel takes instead if it has `takes_texture_images`.
  [[nodiscard]] std::byte* pointer_for_opencl_c() const {
    return header() + platform::texture_argument_offset();
  }
  /// The host's copy of 8 bytes of the header, to pass as an argument.
  [[nodiscard]] void* header_word(std::size_t word) {
    return reinterpret_cast<std::byte*>(&host_header_) + (8 * word);
  }

  void* raw() override { return array(); }
  [[nodiscard]] bool can_be_filled() const override { return false; }

 private:
  void upload(int device, hipStream_t service_stream);

  ImageKind kind_;
  Owned<hipArray_t> array_;
  platform::Views views_;
  backend::ImageHeader host_header_;
  std::optional<Buffer> header_;
};

}  // namespace gpx::hip
