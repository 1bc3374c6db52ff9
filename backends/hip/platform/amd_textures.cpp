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

Descriptor add_texture(const hipResourceDesc& resource, const hipResourceViewDesc* view,
                       hipTextureReadMode mode, Views& views) {
  hipTextureDesc settings{};
  settings.readMode = mode;
  hipTextureObject_t object = nullptr;
  check(hipCreateTextureObject(&object, &resource, &settings, view), "hipCreateTextureObject");
  views.textures.push_back(object);
  Descriptor descriptor{};
  std::memcpy(descriptor.data(), object, sizeof(descriptor));
  return descriptor;
}

/// HIP will not normalise an array of 32-bit words, whatever the view. Each generation has the
/// number format elsewhere in the second word, but all count unorm, snorm, two others, uint, sint.
/// So the views as unsigned and as signed integers give the place.
Descriptor normalized(const Descriptor& as_unsigned, const Descriptor& as_signed,
                      ChannelType type) {
  // HSA's numbers for the first four of ChannelType.
  constexpr std::array<std::uint32_t, 4> hsa_types{2, 3, 0, 1};
  auto descriptor = type <= ChannelType::unorm16 ? as_unsigned : as_signed;
  descriptor[1] -= 4 * (as_signed[1] - as_unsigned[1]);
  descriptor[8] = hsa_types.at(static_cast<std::size_t>(type));
  return descriptor;
}

void put_in_header(Descriptor descriptor, const ImageFormat& format, backend::ImageHeader& header) {
  if (format.channels == Channels::bgra) {
    swap_red_and_blue(descriptor);
  }
  std::memcpy(header.textures.data(), descriptor.data(), sizeof(descriptor));
}

}  // namespace

Views::~Views() {
  std::ignore = hipSetDevice(device);
  for (auto* texture : textures) {
    std::ignore = hipDestroyTextureObject(texture);
  }
}

void view_array(hipArray_t array, const backend::ImageShape& shape, backend::ImageHeader& header,
                Views& views) {
  hipResourceDesc resource{};
  resource.resType = hipResourceTypeArray;
  resource.res.array.array = array;
  // A surface object would hold the same descriptor, but ROCm 6 makes none of an array of layers.
  add_texture(resource, nullptr, hipReadModeElementType, views);
  header.surface = reinterpret_cast<std::uintptr_t>(views.textures.back());
  const auto view_as = [&](ChannelType type) {
    const auto extent = array_extent_of(shape);
    hipResourceViewDesc view{};
    view.format = static_cast<hipResourceViewFormat>(view_format_of({shape.format.channels, type}));
    view.width = extent.width;
    view.height = extent.height;
    view.depth = extent.depth;
    return add_texture(resource, &view, hipReadModeElementType, views);
  };
  using enum ChannelType;
  const auto type = shape.format.type;
  const bool is_narrow = type == unorm8 || type == snorm8;
  put_in_header(is_normalized(type) ? normalized(view_as(is_narrow ? uint8 : uint16),
                                                 view_as(is_narrow ? int8 : int16), type)
                                    : view_as(type),
                shape.format, header);
}

void view_buffer(const backend::ImageShape& shape, backend::ImageHeader& header, Views& views) {
  // HIP wants more alignment than the hardware does, whose descriptor starts with a plain address.
  constexpr std::uint64_t alignment = 256;
  const auto lead = header.buffer % alignment;
  hipResourceDesc resource{};
  resource.resType = hipResourceTypeLinear;
  resource.res.linear = {std::bit_cast<void*>(header.buffer - lead), channels_of(shape.format),
                         shape.size[0] * shape.format.pixel_bytes()};
  const auto mode =
      is_normalized(shape.format.type) ? hipReadModeNormalizedFloat : hipReadModeElementType;
  put_in_header(add_texture(resource, nullptr, mode, views), shape.format, header);
  header.textures[0] += lead;
}

std::size_t texture_argument_offset() {
  return offsetof(backend::ImageHeader, textures);
}

}  // namespace gpx::hip::platform
