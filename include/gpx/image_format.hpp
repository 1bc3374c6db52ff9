#pragma once

#include <cstddef>
#include <string>

#include <gpx/export.hpp>

namespace gpx {

/// `cl_channel_order`.
enum class Channels { r = 1, rg = 2, rgba = 4 };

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

  [[nodiscard]] std::size_t pixel_bytes() const;
  bool operator==(const ImageFormat&) const = default;
};

/// "rgba-unorm8"
GPX_API std::string to_string(const ImageFormat& format);

}  // namespace gpx
