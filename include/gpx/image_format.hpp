#pragma once

#include <cstddef>
#include <string>

#include <gpx/export.hpp>

namespace gpx {

/// `cl_mem_object_type`. The last of an array's sizes and coordinates counts its layers.
enum class ImageKind { image1d, image1d_buffer, image1d_array, image2d, image2d_array, image3d };

/// `cl_channel_order`. `bgra` is for channels of 8 bits; kernels and fills see them as RGBA.
enum class Channels { r = 1, rg = 2, rgba = 4, bgra = 5 };

/// `cl_channel_type`. Kernels see `unorm` as a float from 0 to 1, and `snorm` from -1 to 1.
enum class ChannelType {
  unorm8,
  unorm16,
  snorm8,
  snorm16,
  float16,
  float32,
  uint8,
  uint16,
  uint32,
  int8,
  int16,
  int32,
};

struct GPX_API ImageFormat {
  Channels channels = Channels::rgba;
  ChannelType type = ChannelType::unorm8;

  [[nodiscard]] std::size_t channel_count() const;
  [[nodiscard]] std::size_t pixel_bytes() const;
  bool operator==(const ImageFormat&) const = default;
};

/// "rgba-unorm8"
GPX_API std::string to_string(const ImageFormat& format);
/// "2D array"
GPX_API std::string to_string(ImageKind kind);

}  // namespace gpx
