#include "src/trace/hooks/memory.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace gpx::trace {
namespace {

struct Channel {
  cl_channel_type type;
  const char* name;
  ElementType::Kind kind;
  std::size_t bytes;
};

constexpr auto channels = std::to_array<Channel>({
    {CL_UNORM_INT8, "unorm8", ElementType::Kind::unsigned_level, 1},
    {CL_UNORM_INT16, "unorm16", ElementType::Kind::unsigned_level, 2},
    {CL_SNORM_INT8, "snorm8", ElementType::Kind::signed_level, 1},
    {CL_SNORM_INT16, "snorm16", ElementType::Kind::signed_level, 2},
    {CL_HALF_FLOAT, "float16", ElementType::Kind::floating_point, 2},
    {CL_FLOAT, "float32", ElementType::Kind::floating_point, 4},
    {CL_UNSIGNED_INT8, "uint8", ElementType::Kind::unsigned_integer, 1},
    {CL_UNSIGNED_INT16, "uint16", ElementType::Kind::unsigned_integer, 2},
    {CL_UNSIGNED_INT32, "uint32", ElementType::Kind::unsigned_integer, 4},
    {CL_SIGNED_INT8, "int8", ElementType::Kind::signed_integer, 1},
    {CL_SIGNED_INT16, "int16", ElementType::Kind::signed_integer, 2},
    {CL_SIGNED_INT32, "int32", ElementType::Kind::signed_integer, 4},
});

constexpr auto orders = std::to_array<std::pair<cl_channel_order, const char*>>(
    {{CL_R, "r"}, {CL_RG, "rg"}, {CL_RGBA, "rgba"}, {CL_BGRA, "bgra"}});

constexpr std::array<std::size_t, 3> no_origin{};

}  // namespace

MemoryObject::MemoryObject(cl_mem handle) : handle_{handle} {
  if (query<cl_mem_object_type>(runtime().clGetMemObjectInfo, handle, cl_mem_info{CL_MEM_TYPE}) ==
      CL_MEM_OBJECT_BUFFER) {
    bytes_ = query<std::size_t>(runtime().clGetMemObjectInfo, handle, cl_mem_info{CL_MEM_SIZE});
    return;
  }
  const auto number = [&](cl_image_info name) {
    return query<std::size_t>(runtime().clGetImageInfo, handle, name);
  };
  format_ =
      query<cl_image_format>(runtime().clGetImageInfo, handle, cl_image_info{CL_IMAGE_FORMAT});
  const auto type =
      query<cl_mem_object_type>(runtime().clGetMemObjectInfo, handle, cl_mem_info{CL_MEM_TYPE});
  size_.at(dimensions_++) = number(CL_IMAGE_WIDTH);
  if (type == CL_MEM_OBJECT_IMAGE2D || type == CL_MEM_OBJECT_IMAGE2D_ARRAY ||
      type == CL_MEM_OBJECT_IMAGE3D) {
    size_.at(dimensions_++) = number(CL_IMAGE_HEIGHT);
  }
  if (type == CL_MEM_OBJECT_IMAGE1D_ARRAY || type == CL_MEM_OBJECT_IMAGE2D_ARRAY) {
    size_.at(dimensions_++) = number(CL_IMAGE_ARRAY_SIZE);
  } else if (type == CL_MEM_OBJECT_IMAGE3D) {
    size_.at(dimensions_++) = number(CL_IMAGE_DEPTH);
  }
  pixel_bytes_ = number(CL_IMAGE_ELEMENT_SIZE);
  bytes_ = pixel_bytes_ * size_[0] * size_[1] * size_[2];
}

cl_mem MemoryObject::owner() const {
  auto* const parent = query<cl_mem>(runtime().clGetMemObjectInfo, handle_,
                                     cl_mem_info{CL_MEM_ASSOCIATED_MEMOBJECT});
  return parent != nullptr ? parent : handle_;
}

std::string MemoryObject::format_text() const {
  const auto* channel =
      std::ranges::find(channels, format_.image_channel_data_type, &Channel::type);
  const auto* order =
      std::ranges::find(orders, format_.image_channel_order, &decltype(orders)::value_type::first);
  if (channel == channels.end() || order == orders.end()) {
    return fmt::format("{:#x}-{:#x}", format_.image_channel_order, format_.image_channel_data_type);
  }
  return fmt::format("{}-{}", order->second, channel->name);
}

std::string MemoryObject::size_text() const {
  return fmt::format("{}", fmt::join(std::span{size_}.first(dimensions_), "x"));
}

ElementType MemoryObject::pixel_type() const {
  const auto* channel =
      std::ranges::find(channels, format_.image_channel_data_type, &Channel::type);
  if (channel == channels.end()) {
    return {ElementType::Kind::unsigned_integer, pixel_bytes_};
  }
  return {channel->kind, channel->bytes, pixel_bytes_ / channel->bytes};
}

std::string MemoryObject::read(cl_command_queue queue) const {
  std::string contents(bytes_, '\0');
  check(is_image()
            ? runtime().clEnqueueReadImage(queue, handle_, CL_TRUE, no_origin.data(), size_.data(),
                                           0, 0, contents.data(), 0, nullptr, nullptr)
            : runtime().clEnqueueReadBuffer(queue, handle_, CL_TRUE, 0, bytes_, contents.data(), 0,
                                            nullptr, nullptr),
        "reading an argument");
  return contents;
}

void MemoryObject::write(cl_command_queue queue, std::string_view contents) const {
  const void* start = contents.data();
  check(is_image() ? runtime().clEnqueueWriteImage(queue, handle_, CL_TRUE, no_origin.data(),
                                                   size_.data(), 0, 0, start, 0, nullptr, nullptr)
                   : runtime().clEnqueueWriteBuffer(queue, handle_, CL_TRUE, 0, bytes_, start, 0,
                                                    nullptr, nullptr),
        "writing an argument");
  check(runtime().clFinish(queue), "clFinish");
}

}  // namespace gpx::trace
