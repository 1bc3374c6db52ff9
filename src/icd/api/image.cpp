#include "src/icd/objects/image.hpp"

#include "src/icd/api/entry.hpp"
#include "src/icd/api/memory.hpp"
#include "src/icd/objects/image_format.hpp"
#include "src/icd/objects/image_limits.hpp"

namespace gpx::icd {
namespace {

Extent size_in(const cl_image_desc& wanted, ImageKind kind) {
  switch (kind) {
    case ImageKind::image1d_array:
      return {wanted.image_width, wanted.image_array_size, 1};
    case ImageKind::image2d:
      return {wanted.image_width, wanted.image_height, 1};
    case ImageKind::image2d_array:
      return {wanted.image_width, wanted.image_height, wanted.image_array_size};
    case ImageKind::image3d:
      return {wanted.image_width, wanted.image_height, wanted.image_depth};
    default:
      return {wanted.image_width, 1, 1};
  }
}

void check_image_size(const Context& context, const ImageShape& shape, cl_int error_if_empty) {
  require(std::ranges::count(shape.size, 0) == 0, error_if_empty, "a side of the image is 0");
  for (Place place = 0; place < context.devices().size(); ++place) {
    const auto largest = ImageLimits{context.opened(place)}.largest(shape.kind);
    require(std::ranges::equal(shape.size, largest, std::less_equal{}), CL_INVALID_IMAGE_SIZE,
            "a side of the image is too long");
  }
}

/// The calls of OpenCL 1.1 have no descriptor, and so give another `descriptor_error`.
cl_mem make_image(cl_context handle, const cl_mem_properties* properties, cl_mem_flags flags,
                  const cl_image_format* format, const cl_image_desc* wanted, void* host_pointer,
                  cl_int descriptor_error) {
  const auto context = find<Context>(handle);
  auto description = describe_new_memory(properties, flags, host_pointer);
  const auto known_kind = image_kind_of(wanted != nullptr ? wanted->image_type : 0);
  const auto kind = known_kind.value_or(ImageKind::image2d);
  const auto pixel = checked_format(*context, kind, format);
  require(known_kind && wanted->num_mip_levels == 0 && wanted->num_samples == 0, descriptor_error,
          "the descriptor is null, or has an unknown type, mipmaps or samples");
  const ImageShape shape{kind, pixel, size_in(*wanted, kind)};
  check_image_size(*context, shape, descriptor_error);

  const auto row_pitch = wanted->image_row_pitch;
  const auto slice_pitch = shape.has_slices() ? wanted->image_slice_pitch : 0;
  require(
      (host_pointer != nullptr || wanted->buffer != nullptr || (row_pitch | slice_pitch) == 0) &&
          row_pitch % pixel.pixel_bytes() == 0,
      descriptor_error, "a pitch is given with no memory, or splits a pixel");
  const auto pitches = shape.host_pitches(shape.size, row_pitch, slice_pitch, descriptor_error);
  const auto dense_bytes =
      shape.host_pitches(shape.size, 0, 0, descriptor_error).slice * shape.size[2];

  if (kind == ImageKind::image1d_buffer) {
    const auto buffer = find<Buffer>(wanted->buffer, descriptor_error);
    require(&buffer->context() == context.get() && dense_bytes <= buffer->size(), descriptor_error,
            "the buffer is of another context, or smaller than the image");
    auto part = describe_part_of(buffer, flags, 0);
    part.properties = description.properties;
    description = std::move(part);
  } else {
    require(wanted->buffer == nullptr,
            kind == ImageKind::image2d ? CL_INVALID_OPERATION : descriptor_error,
            "only a 1D buffer image can lie in a buffer");
    check_allocation_size(*context, dense_bytes, CL_MEM_OBJECT_ALLOCATION_FAILURE);
  }
  description.type = wanted->image_type;
  description.bytes = dense_bytes;
  return hand_out(make<Image>(context, std::move(description), shape, pitches,
                              static_cast<std::byte*>(host_pointer)));
}

cl_mem create_image_with_properties(cl_context context, const cl_mem_properties* properties,
                                    cl_mem_flags flags, const cl_image_format* format,
                                    const cl_image_desc* wanted, void* host_pointer) {
  return make_image(context, properties, flags, format, wanted, host_pointer,
                    CL_INVALID_IMAGE_DESCRIPTOR);
}

cl_mem create_image(cl_context context, cl_mem_flags flags, const cl_image_format* format,
                    const cl_image_desc* wanted, void* host_pointer) {
  return create_image_with_properties(context, nullptr, flags, format, wanted, host_pointer);
}

cl_mem create_image_2d(cl_context context, cl_mem_flags flags, const cl_image_format* format,
                       std::size_t width, std::size_t height, std::size_t row_pitch,
                       void* host_pointer) {
  const cl_image_desc wanted{CL_MEM_OBJECT_IMAGE2D, width, height, 0, 0, row_pitch, 0, 0, 0, {}};
  return make_image(context, nullptr, flags, format, &wanted, host_pointer, CL_INVALID_IMAGE_SIZE);
}

cl_mem create_image_3d(cl_context context, cl_mem_flags flags, const cl_image_format* format,
                       std::size_t width, std::size_t height, std::size_t depth,
                       std::size_t row_pitch, std::size_t slice_pitch, void* host_pointer) {
  const cl_image_desc wanted{CL_MEM_OBJECT_IMAGE3D, width, height, depth, 0, row_pitch,
                             slice_pitch,           0,     0,      {}};
  return make_image(context, nullptr, flags, format, &wanted, host_pointer, CL_INVALID_IMAGE_SIZE);
}

void list_image_formats(cl_context handle, cl_mem_flags flags, cl_mem_object_type type,
                        cl_uint capacity, cl_image_format* list, cl_uint* count) {
  const auto context = find<Context>(handle);
  check_flags(flags & ~cl_mem_flags{CL_MEM_KERNEL_READ_AND_WRITE});
  const auto kind = image_kind_of(type);
  require(kind.has_value(), CL_INVALID_VALUE, "the type is not that of an image");
  const auto reads_and_writes = [](const auto& device) {
    return device->has_feature("__opencl_c_read_write_images");
  };
  std::vector<cl_image_format> formats;
  if ((flags & CL_MEM_KERNEL_READ_AND_WRITE) == 0 ||
      std::ranges::all_of(context->devices(), reads_and_writes)) {
    for (const auto& format : supported_formats(*context, *kind)) {
      formats.push_back(to_opencl(format));
    }
  }
  give_list(formats, capacity, list, count);
}

Answer query_image(cl_mem handle, cl_image_info name) {
  const auto image = find<Image>(handle);
  const auto& [kind, format, size] = image->shape();
  const auto& buffer = image->description().parent;
  const bool is_array = kind == ImageKind::image1d_array || kind == ImageKind::image2d_array;
  switch (name) {
    case CL_IMAGE_FORMAT:
      return to_opencl(format);
    case CL_IMAGE_ELEMENT_SIZE:
      return format.pixel_bytes();
    case CL_IMAGE_ROW_PITCH:
      return image->row_pitch();
    case CL_IMAGE_SLICE_PITCH:
      return image->slice_pitch();
    case CL_IMAGE_WIDTH:
      return size[0];
    case CL_IMAGE_HEIGHT:
      return kind >= ImageKind::image2d ? size[1] : 0;
    case CL_IMAGE_DEPTH:
      return kind == ImageKind::image3d ? size[2] : 0;
    case CL_IMAGE_ARRAY_SIZE:
      return is_array ? size.at(dimensions_of(kind) - 1) : 0;
    case CL_IMAGE_BUFFER:
      return buffer ? buffer->handle() : nullptr;
    case CL_IMAGE_NUM_MIP_LEVELS:
    case CL_IMAGE_NUM_SAMPLES:
      return cl_uint{0};
    default:
      refuse_query(name);
  }
}

}  // namespace

void serve_images(cl_icd_dispatch& table) {
  GPX_SERVE(clCreateImage, create_image);
  GPX_SERVE(clCreateImageWithProperties, create_image_with_properties);
  GPX_SERVE(clCreateImage2D, create_image_2d);
  GPX_SERVE(clCreateImage3D, create_image_3d);
  GPX_SERVE(clGetSupportedImageFormats, list_image_formats);
  GPX_SERVE(clGetImageInfo, query_image);
}

}  // namespace gpx::icd
