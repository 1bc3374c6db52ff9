#include "backends/opencl/image.hpp"

#include <algorithm>
#include <array>

namespace gpx::opencl {
namespace {

/// In the order of ChannelType.
constexpr std::array<cl_channel_type, 12> channel_types{
    CL_UNORM_INT8,     CL_UNORM_INT16, CL_SNORM_INT8,    CL_SNORM_INT16,
    CL_HALF_FLOAT,     CL_FLOAT,       CL_UNSIGNED_INT8, CL_UNSIGNED_INT16,
    CL_UNSIGNED_INT32, CL_SIGNED_INT8, CL_SIGNED_INT16,  CL_SIGNED_INT32};
/// The index is the logarithm of the number of channels.
constexpr std::array<cl_channel_order, 3> channel_orders{CL_R, CL_RG, CL_RGBA};

cl_image_format to_opencl(const ImageFormat& format) {
  return {channel_orders.at(static_cast<std::size_t>(format.channels) / 2),
          channel_types.at(static_cast<std::size_t>(format.type))};
}

cl_mem_object_type object_type(std::size_t dimensions) {
  return dimensions == 2 ? CL_MEM_OBJECT_IMAGE2D : CL_MEM_OBJECT_IMAGE3D;
}

}  // namespace

Image::Image(Owned<cl_mem> memory)
    : memory_{std::move(memory)},
      is_read_only_{(query<cl_mem_flags>("clGetMemObjectInfo", clGetMemObjectInfo, memory_.get(),
                                         cl_mem_info{CL_MEM_FLAGS}) &
                     CL_MEM_READ_ONLY) != 0} {}

Image::Image(const Context& context, const backend::ImageShape& shape) {
  const auto format = to_opencl(shape.format);
  cl_image_desc description{};
  description.image_type = object_type(shape.dimensions);
  description.image_width = shape.size[0];
  description.image_height = shape.size[1];
  description.image_depth = shape.size[2];
  memory_ = create("clCreateImage", clCreateImage, context.handle(),
                   cl_mem_flags{CL_MEM_READ_WRITE}, &format, &description, nullptr);
}

bool has_image_format(const Context& context, std::size_t dimensions, const ImageFormat& format) {
  const auto list = [&](std::span<cl_image_format> into) {
    cl_uint count = 0;
    check(clGetSupportedImageFormats(context.handle(), CL_MEM_READ_WRITE, object_type(dimensions),
                                     static_cast<cl_uint>(into.size()), into.data(), &count),
          "clGetSupportedImageFormats");
    return count;
  };
  std::vector<cl_image_format> formats(list({}));
  list(formats);
  const auto wanted = to_opencl(format);
  return std::ranges::any_of(formats, [&](const cl_image_format& found) {
    return found.image_channel_order == wanted.image_channel_order &&
           found.image_channel_data_type == wanted.image_channel_data_type;
  });
}

backend::ImageShape shape_of(cl_mem image) {
  const auto type = query<cl_mem_object_type>("clGetMemObjectInfo", clGetMemObjectInfo, image,
                                              cl_mem_info{CL_MEM_TYPE});
  if (type != CL_MEM_OBJECT_IMAGE2D && type != CL_MEM_OBJECT_IMAGE3D) {
    throw Unsupported{"the memory object is not a 2D or 3D image"};
  }
  const auto format = query<cl_image_format>("clGetImageInfo", clGetImageInfo, image,
                                             cl_image_info{CL_IMAGE_FORMAT});
  const auto* order = std::ranges::find(channel_orders, format.image_channel_order);
  const auto* channel_type = std::ranges::find(channel_types, format.image_channel_data_type);
  if (order == channel_orders.end() || channel_type == channel_types.end()) {
    throw Unsupported{"the image's format is not one of gpx::ImageFormat"};
  }
  const auto side = [&](cl_image_info key) {
    return std::max<std::size_t>(query<std::size_t>("clGetImageInfo", clGetImageInfo, image, key),
                                 1);
  };
  return {type == CL_MEM_OBJECT_IMAGE2D ? 2U : 3U,
          {side(CL_IMAGE_WIDTH), side(CL_IMAGE_HEIGHT), side(CL_IMAGE_DEPTH)},
          {static_cast<Channels>(1 << (order - channel_orders.begin())),
           static_cast<ChannelType>(channel_type - channel_types.begin())}};
}

}  // namespace gpx::opencl
