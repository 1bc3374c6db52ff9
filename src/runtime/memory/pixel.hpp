#pragma once

#include <array>
#include <cstddef>

#include <gpx/vector.hpp>

#include "src/hal/image.hpp"

namespace gpx::detail {

inline constexpr std::array channel_orders{Channels::r, Channels::rg, Channels::rgba,
                                           Channels::bgra};

/// A colour, encoded as one pixel of some format.
struct Pixel {
  std::size_t size = 0;
  std::array<std::byte, 16> bytes{};  ///< The pixel's `size` bytes, repeated.
  backend::Color color{};             ///< For `Commands::fill_image`.
};

/// Saturates, and rounds to nearest even. Throws if kernels read another type from the format.
Pixel to_pixel(const ImageFormat& format, const float4& color);
Pixel to_pixel(const ImageFormat& format, const int4& color);
Pixel to_pixel(const ImageFormat& format, const uint4& color);

}  // namespace gpx::detail
