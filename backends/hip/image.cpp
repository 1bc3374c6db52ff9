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
    : kind_{shape.kind}, array_{create_array(device, shape)}, views_{device}, host_header_{shape} {
  platform::view_array(array(), shape, host_header_, views_);
  upload(device, service_stream);
}

Image::Image(int device, hipStream_t service_stream, const backend::ImageShape& shape,
             std::byte* pixels)
    : kind_{shape.kind}, views_{device}, host_header_{shape} {
  use_device(device);
  host_header_.buffer = reinterpret_cast<std::uintptr_t>(pixels);
  platform::view_buffer(shape, host_header_, views_);
  upload(device, service_stream);
}

void Image::upload(int device, hipStream_t service_stream) {
  header_.emplace(
      device, service_stream,
      backend::BufferRequest{.bytes = sizeof(host_header_),
                             .contents = reinterpret_cast<const std::byte*>(&host_header_)});
}

}  // namespace gpx::hip
