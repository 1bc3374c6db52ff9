#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <gpx/image_format.hpp>

#include "src/hal/buffer.hpp"
#include "src/hal/kernel.hpp"

namespace gpx::backend {

struct ImageShape {
  std::size_t dimensions = 0;
  Extent size{};  ///< A 2D image has a depth of 1.
  ImageFormat format{};
};

/// An image in the device's image hardware. The core emulates the others over a Buffer.
class Image : public Interface {
 public:
  /// Whether `Commands::fill_image` can fill this image.
  [[nodiscard]] virtual bool can_be_filled() const = 0;
  /// Whether kernels may only read the image. Only an image adopted from the user can be read-only.
  [[nodiscard]] virtual bool is_read_only() const { return false; }
};

/// What the image argument of a kernel that samples in software points at.
/// Mirrors gpx_image in src/compiler/include/gpx/detail/pixel.h.
struct ImageHeader {
  /// The bytes from the start of the header to an emulated image's first pixel.
  static constexpr std::size_t pixel_offset = 256;

  explicit ImageHeader(const ImageShape& shape, std::uint64_t surface_object = 0)
      : surface{surface_object},
        size{static_cast<std::uint32_t>(shape.size[0]), static_cast<std::uint32_t>(shape.size[1]),
             static_cast<std::uint32_t>(shape.size[2])},
        channels{static_cast<std::uint32_t>(shape.format.channels)},
        type{static_cast<std::uint32_t>(shape.format.type)},
        pixel_bytes{static_cast<std::uint32_t>(shape.format.pixel_bytes())} {}

  std::uint64_t surface;  ///< HIP's surface object; 0 for an emulated image.
  std::array<std::uint32_t, 3> size;
  std::uint32_t channels;
  std::uint32_t type;
  std::uint32_t pixel_bytes;
};

/// The bits of a `float4`, `int4` or `uint4`.
using Color = std::array<std::uint32_t, 4>;

/// The source or target of a box copy. Exactly one of `image`, `address.buffer` and `host` is set.
struct CopyOperand {
  Image* image = nullptr;
  Extent origin{};  ///< In the image, in pixels.
  BufferAddress address{};
  std::byte* host = nullptr;
  /// The pitches of a buffer or of host memory, in bytes. Neither is 0, and `slice_pitch` is a
  /// multiple of `row_pitch`. A buffer that is copied to or from an image has no gaps.
  std::size_t row_pitch = 0;
  std::size_t slice_pitch = 0;
};

/// The copies that a runtime refuses or gets wrong. The core does them through a buffer.
struct ImageCopyLimits {
  bool needs_two_images = false;
  /// Memory must start at a multiple of the pixel's size or of 4, and have pitches of whole pixels.
  bool needs_aligned_memory = false;
  /// Memory must have no gaps between its rows or slices.
  bool needs_dense_memory = false;
};

struct BoxCopy {
  CopyOperand from;
  CopyOperand to;
  Extent size{};                  ///< In elements, rows and slices.
  std::size_t element_bytes = 1;  ///< The pixel's size, if either side is an image.
};

}  // namespace gpx::backend
