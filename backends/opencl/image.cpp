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
constexpr std::array<std::pair<Channels, cl_channel_order>, 4> channel_orders{
    {{Channels::r, CL_R},
     {Channels::rg, CL_RG},
     {Channels::rgba, CL_RGBA},
     {Channels::bgra, CL_BGRA}}};
/// In the order of ImageKind.
constexpr std::array<cl_mem_object_type, 6> object_types{
    CL_MEM_OBJECT_IMAGE1D, CL_MEM_OBJECT_IMAGE1D_BUFFER, CL_MEM_OBJECT_IMAGE1D_ARRAY,
    CL_MEM_OBJECT_IMAGE2D, CL_MEM_OBJECT_IMAGE2D_ARRAY,  CL_MEM_OBJECT_IMAGE3D};

using ChannelOrder = decltype(channel_orders)::value_type;

cl_image_format to_opencl(const ImageFormat& format) {
  return {std::ranges::find(channel_orders, format.channels, &ChannelOrder::first)->second,
          channel_types.at(static_cast<std::size_t>(format.type))};
}

cl_mem_object_type object_type(ImageKind kind) {
  return object_types.at(static_cast<std::size_t>(kind));
}

bool is_array(ImageKind kind) {
  return kind == ImageKind::image1d_array || kind == ImageKind::image2d_array;
}

Owned<cl_mem> create_memory(const Context& context, const backend::ImageShape& shape,
                            cl_mem buffer) {
  const auto format = to_opencl(shape.format);
  cl_image_desc description{};
  description.image_type = object_type(shape.kind);
  description.image_width = shape.size[0];
  description.image_height = shape.kind >= ImageKind::image2d ? shape.size[1] : 0;
  description.image_depth = shape.kind == ImageKind::image3d ? shape.size[2] : 0;
  description.image_array_size =
      is_array(shape.kind) ? shape.size.at(backend::dimensions_of(shape.kind) - 1) : 0;
  description.buffer = buffer;
  // With no flags, an image takes those of its buffer.
  const cl_mem_flags flags = buffer != nullptr ? 0 : CL_MEM_READ_WRITE;
  return create("clCreateImage", clCreateImage, context.handle(), flags, &format, &description,
                nullptr);
}

}  // namespace

Image::Image(Owned<cl_mem> memory, ImageKind kind)
    : memory_{std::move(memory)},
      kind_{kind},
      is_read_only_{(query<cl_mem_flags>("clGetMemObjectInfo", clGetMemObjectInfo, memory_.get(),
                                         cl_mem_info{CL_MEM_FLAGS}) &
                     CL_MEM_READ_ONLY) != 0} {}

Image::Image(const Context& context, const backend::ImageShape& shape, cl_mem buffer)
    : memory_{create_memory(context, shape, buffer)}, kind_{shape.kind} {}

backend::Extent max_image_size(const Context& context, ImageKind kind) {
  const auto limit = [&](cl_device_info key) {
    return query<std::size_t>("clGetDeviceInfo", clGetDeviceInfo, context.device(), key);
  };
  if (kind == ImageKind::image3d) {
    return context.info().max_image_3d;
  }
  if (kind == ImageKind::image1d_buffer) {
    return {limit(CL_DEVICE_IMAGE_MAX_BUFFER_SIZE), 1, 1};
  }
  backend::Extent size{context.info().max_image_2d[0], context.info().max_image_2d[1], 1};
  if (is_array(kind)) {
    size.at(backend::dimensions_of(kind) - 1) = limit(CL_DEVICE_IMAGE_MAX_ARRAY_SIZE);
  }
  return size;
}

bool has_image_format(const Context& context, ImageKind kind, const ImageFormat& format) {
  const auto list = [&](std::span<cl_image_format> into) {
    cl_uint count = 0;
    check(clGetSupportedImageFormats(context.handle(), CL_MEM_READ_WRITE, object_type(kind),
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
  const auto* object = std::ranges::find(object_types, type);
  if (object == object_types.end()) {
    throw Unsupported{"the memory object is not an image"};
  }
  const auto format = query<cl_image_format>("clGetImageInfo", clGetImageInfo, image,
                                             cl_image_info{CL_IMAGE_FORMAT});
  const auto* order =
      std::ranges::find(channel_orders, format.image_channel_order, &ChannelOrder::second);
  const auto* channel_type = std::ranges::find(channel_types, format.image_channel_data_type);
  if (order == channel_orders.end() || channel_type == channel_types.end()) {
    throw Unsupported{"the image's format is not one of gpx::ImageFormat"};
  }
  const auto side = [&](cl_image_info key) {
    return std::max<std::size_t>(query<std::size_t>("clGetImageInfo", clGetImageInfo, image, key),
                                 1);
  };
  backend::ImageShape shape{
      static_cast<ImageKind>(object - object_types.begin()),
      {side(CL_IMAGE_WIDTH), side(CL_IMAGE_HEIGHT), side(CL_IMAGE_DEPTH)},
      {order->first, static_cast<ChannelType>(channel_type - channel_types.begin())}};
  if (is_array(shape.kind)) {
    shape.size.at(backend::dimensions_of(shape.kind) - 1) = side(CL_IMAGE_ARRAY_SIZE);
  }
  return shape;
}

}  // namespace gpx::opencl
