// A texture object of AMD's starts with the descriptor that AMD's OpenCL passes for an image, and
// lies in memory that the host can read. Kernels get a copy, and bring their own samplers.

#include <cstddef>
#include <cstring>

#include "backends/hip/platform/textures.hpp"

namespace gpx::hip::platform {
namespace {

/// Eight words for the hardware, then the channel type and order and the width, for the queries.
using Descriptor = std::array<std::uint32_t, 12>;

/// HIP has no BGRA. On every GPU, the fourth word selects each lane's channel with three bits.
void swap_red_and_blue(Descriptor& descriptor) {
  constexpr std::uint32_t red = 07;
  constexpr std::uint32_t blue = 0700;
  constexpr std::uint32_t hsa_order_bgra = 9;
  auto& selects = descriptor[3];
  selects = (selects & ~(red | blue)) | ((selects & red) << 6U) | ((selects & blue) >> 6U);
  descriptor[9] = hsa_order_bgra;
}

hipChannelFormatDesc channels_of(const ImageFormat& format) {
  using enum ChannelType;
  const auto count = format.channel_count();
  const auto bits = static_cast<int>(8 * format.pixel_bytes() / count);
  auto kind = hipChannelFormatKindUnsigned;
  if (format.type == float16 || format.type == float32) {
    kind = hipChannelFormatKindFloat;
  } else if (format.type == snorm8 || format.type == snorm16 || format.type >= int8) {
    kind = hipChannelFormatKindSigned;
  }
  return {bits, count > 1 ? bits : 0, count > 2 ? bits : 0, count > 2 ? bits : 0, kind};
}

void copy_descriptor(int device, const hipResourceDesc& resource, const hipResourceViewDesc* view,
                     const ImageFormat& format, backend::ImageHeader& header, Textures& textures) {
  hipTextureDesc settings{};
  settings.readMode =
      is_normalized(format.type) ? hipReadModeNormalizedFloat : hipReadModeElementType;
  hipTextureObject_t object = nullptr;
  check(hipCreateTextureObject(&object, &resource, &settings, view), "hipCreateTextureObject");
  textures.emplace_back(device, object);
  Descriptor descriptor{};
  std::memcpy(descriptor.data(), object, sizeof(descriptor));
  if (format.channels == Channels::bgra) {
    swap_red_and_blue(descriptor);
  }
  std::memcpy(header.textures.data(), descriptor.data(), sizeof(descriptor));
}

}  // namespace

Texture::~Texture() {
  std::ignore = hipSetDevice(device_);
  std::ignore = hipDestroyTextureObject(object_);
}

void view_array(int device, hipArray_t array, const backend::ImageShape& shape,
                backend::ImageHeader& header, Textures& textures) {
  hipResourceDesc resource{};
  resource.resType = hipResourceTypeArray;
  resource.res.array.array = array;
  const auto extent = array_extent_of(shape);
  hipResourceViewDesc view{};
  view.format = static_cast<hipResourceViewFormat>(view_format_of(shape.format));
  view.width = extent.width;
  view.height = extent.height;
  view.depth = extent.depth;
  copy_descriptor(device, resource, &view, shape.format, header, textures);
}

void view_buffer(int device, const backend::ImageShape& shape, backend::ImageHeader& header,
                 Textures& textures) {
  // HIP wants more alignment than the hardware does, whose descriptor starts with a plain address.
  constexpr std::uint64_t alignment = 256;
  const auto lead = header.buffer % alignment;
  hipResourceDesc resource{};
  resource.resType = hipResourceTypeLinear;
  resource.res.linear = {std::bit_cast<void*>(header.buffer - lead), channels_of(shape.format),
                         shape.size[0] * shape.format.pixel_bytes()};
  copy_descriptor(device, resource, nullptr, shape.format, header, textures);
  header.textures[0] += lead;
}

std::size_t texture_argument_offset() {
  return offsetof(backend::ImageHeader, textures);
}

}  // namespace gpx::hip::platform
