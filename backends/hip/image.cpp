#include "backends/hip/image.hpp"

#include <algorithm>

#include "backends/hip/platform/platform.hpp"

namespace gpx::hip {
namespace {

Owned<hipArray_t> create_array(int device, const backend::ImageShape& shape) {
  const auto bits = static_cast<int>(shape.format.pixel_bytes() * 8);
  const auto word = [&](int index) { return std::clamp(bits - (32 * index), 0, 32); };
  const hipChannelFormatDesc format{word(0), word(1), word(2), word(3),
                                    hipChannelFormatKindUnsigned};
  const bool is_layered =
      shape.kind == ImageKind::image1d_array || shape.kind == ImageKind::image2d_array;
  return create(device, "hipMalloc3DArray", hipMalloc3DArray, &format,
                platform::array_extent_of(shape),
                platform::surface_array_flags() | (is_layered ? unsigned{hipArrayLayered} : 0U));
}

}  // namespace

Image::Image(int device, hipStream_t service_stream, const backend::ImageShape& shape)
    : kind_{shape.kind}, array_{create_array(device, shape)}, views_{device} {
  backend::ImageHeader header{shape};
  platform::view_array(array(), shape, header, views_);
  upload(device, service_stream, header);
}

Image::Image(int device, hipStream_t service_stream, const backend::ImageShape& shape,
             std::byte* pixels)
    : kind_{shape.kind}, views_{device} {
  use_device(device);
  backend::ImageHeader header{shape};
  header.buffer = reinterpret_cast<std::uintptr_t>(pixels);
  platform::view_buffer(shape, header, views_);
  upload(device, service_stream, header);
}

void Image::upload(int device, hipStream_t service_stream, const backend::ImageHeader& header) {
  header_.emplace(device, service_stream,
                  backend::BufferRequest{.bytes = sizeof(header),
                                         .contents = reinterpret_cast<const std::byte*>(&header)});
}

}  // namespace gpx::hip
