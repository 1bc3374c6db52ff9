#include "backends/hip/image.hpp"

#include <algorithm>
#include <bit>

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

Image::Surface::Surface(int device, hipArray_t array) : device_{device} {
  hipResourceDesc resource{};
  resource.resType = hipResourceTypeArray;
  resource.res.array.array = array;
  check(platform::create_surface(&object_, &resource), "hipCreateSurfaceObject");
}

Image::Surface::~Surface() {
  std::ignore = hipSetDevice(device_);
  std::ignore = platform::destroy_surface(object_);
}

std::uint64_t Image::Surface::bits() const {
  // A surface object is an integer on NVIDIA, and a pointer on AMD.
  return std::bit_cast<std::uint64_t>(object_);
}

Image::Image(int device, hipStream_t service_stream, const backend::ImageShape& shape)
    : kind_{shape.kind}, array_{create_array(device, shape)} {
  backend::ImageHeader header{shape};
  header.surface = surface_.emplace(device, array()).bits();
  platform::view_array(device, array(), shape, header, textures_);
  upload(device, service_stream, header);
}

Image::Image(int device, hipStream_t service_stream, const backend::ImageShape& shape,
             std::byte* pixels)
    : kind_{shape.kind} {
  use_device(device);
  backend::ImageHeader header{shape};
  header.buffer = reinterpret_cast<std::uintptr_t>(pixels);
  platform::view_buffer(device, shape, header, textures_);
  upload(device, service_stream, header);
}

void Image::upload(int device, hipStream_t service_stream, const backend::ImageHeader& header) {
  header_.emplace(device, service_stream,
                  backend::BufferRequest{.bytes = sizeof(header),
                                         .contents = reinterpret_cast<const std::byte*>(&header)});
}

}  // namespace gpx::hip
