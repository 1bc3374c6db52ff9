#pragma once

#include <vector>

#include "backends/hip/api.hpp"
#include "src/hal/image.hpp"

/// The views through which kernels reach an image: a surface of its raw bits, and textures in its
/// own format.
namespace gpx::hip::platform {

/// Owns the objects that view one image.
struct Views {
  explicit Views(int ordinal) : device{ordinal} {}
  Views(const Views&) = delete;
  Views& operator=(const Views&) = delete;
  ~Views();

  int device;
  std::vector<hipTextureObject_t> textures;
  /// NVIDIA only.
  hipSurfaceObject_t surface{};
};

/// Both add to `views`, and put in `header` what kernels need of them.
void view_array(hipArray_t array, const backend::ImageShape& shape, backend::ImageHeader& header,
                Views& views);
/// The pixels are at `header.buffer`.
void view_buffer(const backend::ImageShape& shape, backend::ImageHeader& header, Views& views);

/// How far into the header an image argument of OpenCL C points.
std::size_t texture_argument_offset();

/// A size that an array lacks is 0, and its layers always count as depth.
inline hipExtent array_extent_of(const backend::ImageShape& shape) {
  const auto [width, height, depth] = shape.size;
  if (shape.kind == ImageKind::image1d_array) {
    return {width, 0, height};
  }
  return {width, shape.kind >= ImageKind::image2d ? height : 0,
          shape.kind > ImageKind::image2d ? depth : 0};
}

inline bool is_normalized(ChannelType type) {
  return type <= ChannelType::snorm16;
}

/// Both vendors number their view formats alike: by these types, each with 1, 2 and 4 channels.
inline int view_format_of(const ImageFormat& format) {
  enum { uchar, schar, ushort, sshort, uint, sint, half, single };
  // In the order of ChannelType.
  constexpr std::array types{uchar, ushort, schar, sshort, half,   single,
                             uchar, ushort, uint,  schar,  sshort, sint};
  return 1 + (3 * types.at(static_cast<std::size_t>(format.type))) +
         static_cast<int>(format.channel_count() / 2);
}

}  // namespace gpx::hip::platform
