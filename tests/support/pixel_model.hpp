#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <gpx/gpx.hpp>

/// OpenCL's image rules on the host, written apart from gpx's own.
namespace gpx::test {

using Color = std::array<double, 4>;
using Point = std::array<float, 3>;

enum class ColorKind { real, unsigned_integer, signed_integer };
ColorKind kind_of(const ImageFormat& format);

struct ModelImage {
  /// Seeded pixels, all finite. Floats lie from -2 to 2.
  ModelImage(const Range& range, const ImageFormat& image_format, bool has_layers = false);

  [[nodiscard]] Color pixel(std::array<long, 3> at) const;
  [[nodiscard]] Color sample(const Sampler& sampler, const Point& at) const;

  /// Those that a sampler addresses. The next axis, if there is one, counts layers.
  std::size_t dimensions;
  std::array<long, 3> size;
  ImageFormat format;
  std::vector<std::uint8_t> bytes;
};

}  // namespace gpx::test
