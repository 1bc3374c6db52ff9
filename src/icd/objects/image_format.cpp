#include "src/icd/objects/image_format.hpp"

#include <algorithm>

namespace gpx::icd {
namespace {

// These two are in the order of ImageKind and ChannelType.
constexpr auto image_types = std::to_array<cl_mem_object_type>(
    {CL_MEM_OBJECT_IMAGE1D, CL_MEM_OBJECT_IMAGE1D_BUFFER, CL_MEM_OBJECT_IMAGE1D_ARRAY,
     CL_MEM_OBJECT_IMAGE2D, CL_MEM_OBJECT_IMAGE2D_ARRAY, CL_MEM_OBJECT_IMAGE3D});
constexpr auto channel_types = std::to_array<cl_channel_type>(
    {CL_UNORM_INT8, CL_UNORM_INT16, CL_SNORM_INT8, CL_SNORM_INT16, CL_HALF_FLOAT, CL_FLOAT,
     CL_UNSIGNED_INT8, CL_UNSIGNED_INT16, CL_UNSIGNED_INT32, CL_SIGNED_INT8, CL_SIGNED_INT16,
     CL_SIGNED_INT32});

cl_channel_order order_of(Channels channels) {
  switch (channels) {
    case Channels::r:
      return CL_R;
    case Channels::rg:
      return CL_RG;
    case Channels::bgra:
      return CL_BGRA;
    default:
      return CL_RGBA;
  }
}

}  // namespace

std::optional<ImageKind> image_kind_of(cl_mem_object_type type) {
  const auto* found = std::ranges::find(image_types, type);
  if (found == image_types.end()) {
    return std::nullopt;
  }
  return static_cast<ImageKind>(found - image_types.begin());
}

std::size_t dimensions_of(ImageKind kind) {
  return std::array<std::size_t, 6>{1, 1, 2, 2, 3, 3}.at(static_cast<std::size_t>(kind));
}

cl_image_format to_opencl(const ImageFormat& format) {
  return {order_of(format.channels), channel_types.at(static_cast<std::size_t>(format.type))};
}

std::vector<ImageFormat> supported_formats(const Context& context, ImageKind kind) {
  auto formats = context.opened(0).image_formats(kind);
  for (Place place = 1; place < context.devices().size(); ++place) {
    const auto others = context.opened(place).image_formats(kind);
    std::erase_if(formats,
                  [&](const auto& format) { return std::ranges::count(others, format) == 0; });
  }
  return formats;
}

ImageFormat checked_format(const Context& context, ImageKind kind, const cl_image_format* format) {
  require(format != nullptr, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, "the image format is null");
  const auto order = format->image_channel_order;
  const auto type = format->image_channel_data_type;
  require(
      order >= CL_R && order <= CL_ABGR && type >= CL_SNORM_INT8 && type <= CL_UNORM_INT_101010_2,
      CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, "the channel order or type is unknown");
  const bool is_packed =
      type == CL_UNORM_SHORT_565 || type == CL_UNORM_SHORT_555 || type == CL_UNORM_INT_101010;
  require(is_packed == (order == CL_RGB || order == CL_RGBx), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
          "packed types and three channels go only with each other");
  for (const auto& candidate : supported_formats(context, kind)) {
    if (const auto named = to_opencl(candidate);
        named.image_channel_order == order && named.image_channel_data_type == type) {
      return candidate;
    }
  }
  throw Refusal{CL_IMAGE_FORMAT_NOT_SUPPORTED, "the context has no images of this format"};
}

}  // namespace gpx::icd
