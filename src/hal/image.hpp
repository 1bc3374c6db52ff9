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
  /// Whether `Commands::fill_image` takes it.
  [[nodiscard]] virtual bool can_be_filled() const = 0;
  /// Whether kernels may only read it. gpx creates none such, but a user may adopt one.
  [[nodiscard]] virtual bool is_read_only() const { return false; }
};

/// What the image argument of a kernel that samples in software points at.
/// Mirrors gpx_image in src/compiler/include/gpx/detail/pixel.h.
struct ImageHeader {
  /// Where an emulated image's pixels start, from the header.
  static constexpr std::size_t pixel_offset = 256;

  explicit ImageHeader(const ImageShape& shape, std::uint64_t surface_object = 0)
      : surface{surface_object},
        size{static_cast<std::uint32_t>(shape.size[0]), static_cast<std::uint32_t>(shape.size[1]),
             static_cast<std::uint32_t>(shape.size[2])},
        channels{static_cast<std::uint32_t>(shape.format.channels)},
        type{static_cast<std::uint32_t>(shape.format.type)},
        pixel_bytes{static_cast<std::uint32_t>(shape.format.pixel_bytes())} {}

  std::uint64_t surface;  ///< 0 if emulated.
  std::array<std::uint32_t, 3> size;
  std::uint32_t channels;
  std::uint32_t type;
  std::uint32_t pixel_bytes;
};

/// A `float4`, `int4` or `uint4`.
using Color = std::array<std::uint32_t, 4>;

/// One side of a box copy: exactly one of `image`, `address.buffer` and `host` is set.
struct CopyOperand {
  Image* image = nullptr;
  Extent origin{};  ///< In the image, in pixels.
  BufferAddress address{};
  std::byte* host = nullptr;
  /// Never 0, and a slice is whole rows. A buffer opposite an image has no gaps.
  std::size_t row_pitch = 0;
  std::size_t slice_pitch = 0;
};

struct BoxCopy {
  CopyOperand from;
  CopyOperand to;
  Extent size{};                  ///< In elements, rows and slices.
  std::size_t element_bytes = 1;  ///< The pixel's size, if either side is an image.
};

}  // namespace gpx::backend
