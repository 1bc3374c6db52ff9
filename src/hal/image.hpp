#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <gpx/image_format.hpp>

#include "src/hal/buffer.hpp"
#include "src/hal/kernel.hpp"

namespace gpx::backend {

/// How many sizes an image has. An array's layers count as one.
constexpr std::size_t dimensions_of(ImageKind kind) {
  if (kind >= ImageKind::image2d_array) {
    return 3;
  }
  return kind >= ImageKind::image1d_array ? 2 : 1;
}

struct ImageShape {
  ImageKind kind = ImageKind::image2d;
  Extent size{};  ///< 1 beyond the kind's dimensions.
  ImageFormat format{};
};

/// All that a kernel needs of a format. detail/image_header.h of the kernels' headers reads it.
inline std::uint32_t format_code(const ImageFormat& format) {
  const auto channels = static_cast<std::uint32_t>(format.channel_count());
  const auto bytes = static_cast<std::uint32_t>(format.pixel_bytes());
  return static_cast<std::uint32_t>(format.type) | (channels << 4U) |
         (format.channels == Channels::bgra ? 0x80U : 0U) | (bytes << 8U) |
         ((8 * bytes / channels) << 16U);
}

/// An image in the device's image hardware. The core emulates the others over a Buffer.
class Image : public Interface {
 public:
  /// Whether `Commands::fill_image` can fill this image.
  [[nodiscard]] virtual bool can_be_filled() const = 0;
  /// Whether kernels may only read the image. Only an image adopted from the user can be read-only.
  [[nodiscard]] virtual bool is_read_only() const { return false; }
};

/// What the image argument of one of gpx's kernels points at. Stored bundles rely on this layout,
/// so it only grows. Mirrors gpx_image in src/compiler/include/gpx/detail/image_header.h.
struct ImageHeader {
  /// The bytes from the start of the header to an emulated image's first pixel.
  static constexpr std::size_t pixel_offset = 256;

  explicit ImageHeader(const ImageShape& shape)
      : size{static_cast<std::uint32_t>(shape.size[0]), static_cast<std::uint32_t>(shape.size[1]),
             static_cast<std::uint32_t>(shape.size[2])},
        channels{static_cast<std::uint32_t>(shape.format.channel_count())},
        type{static_cast<std::uint32_t>(shape.format.type)},
        pixel_bytes{static_cast<std::uint32_t>(shape.format.pixel_bytes())},
        format{format_code(shape.format)} {}

  /// Where `textures` has NVIDIA's texture object for the bits of a sampler.
  static constexpr std::size_t texture_index(std::uint32_t sampler) {
    return (sampler & (sampler_address_mask | sampler_normalized)) +
           ((sampler & sampler_linear) != 0 ? 10 : 0);
  }

  std::uint64_t surface = 0;  ///< HIP's surface object; 0 for an image in plain memory.
  std::array<std::uint32_t, 3> size;
  /// The kernels of version 1 bundles read these three, and know no more of the header.
  std::uint32_t channels;
  std::uint32_t type;
  std::uint32_t pixel_bytes;

  std::uint32_t format;
  /// NVIDIA: the pixels by which the texture of a buffer starts before it.
  std::uint32_t first_texel = 0;
  std::uint64_t buffer = 0;  ///< HIP: the address of the pixels of an `image1d_buffer`.
  /// An emulated read outside the image loads these.
  std::array<std::uint32_t, 4> zeros{};
  /// NVIDIA: a texture object for each sampler. AMD: the image's descriptor.
  std::array<std::uint64_t, 20> textures{};
};
static_assert(sizeof(ImageHeader) <= ImageHeader::pixel_offset);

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
