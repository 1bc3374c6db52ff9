#include <fmt/format.h>

#include <algorithm>

#include "src/runtime/launch/grid.hpp"
#include "src/runtime/memory/box.hpp"
#include "src/runtime/memory/image_state.hpp"

namespace gpx {
namespace {

using backend::Extent;
using backend::ImageHeader;
using backend::ImageShape;
using detail::DeviceState;
using detail::text_of;

/// Kernels count pixels in floats, which are exact up to here.
constexpr std::size_t max_emulated_side = std::size_t{1} << 24;

Range range_of(const Extent& extent, std::size_t dimensions) {
  return dimensions == 2 ? Range{extent[0], extent[1]} : Range{extent[0], extent[1], extent[2]};
}

std::size_t bytes_in(const ImageShape& shape) {
  return shape.size[0] * shape.size[1] * shape.size[2] * shape.format.pixel_bytes();
}

void check_dimensions(std::size_t dimensions) {
  if (dimensions != 2 && dimensions != 3) {
    throw InvalidArgument{fmt::format("an image has 2 or 3 dimensions, not {}", dimensions)};
  }
}

Extent max_image_size(const DeviceState& device, std::size_t dimensions) {
  const auto& info = device.info();
  if (device.emulates_images()) {
    return {max_emulated_side, max_emulated_side, max_emulated_side};
  }
  return dimensions == 3 ? info.max_image_3d
                         : Extent{info.max_image_2d[0], info.max_image_2d[1], 1};
}

ImageShape check_shape(const DeviceState& device, const Range& size, const ImageFormat& format) {
  check_dimensions(size.dimensions());
  const ImageShape shape{size.dimensions(), detail::extent_of(size, 1), format};
  const auto largest = max_image_size(device, shape.dimensions);
  auto bytes = static_cast<double>(format.pixel_bytes());
  for (std::size_t axis = 0; axis < shape.dimensions; ++axis) {
    if (size[axis] == 0 || size[axis] > largest[axis]) {
      throw InvalidArgument{fmt::format(
          "an image of {} pixels cannot be made: {} allows from 1 up to {}", text_of(size),
          device.info().name, text_of(range_of(largest, shape.dimensions)))};
    }
    bytes *= static_cast<double>(size[axis]);
  }
  if (bytes > static_cast<double>(device.info().max_buffer_size)) {
    throw OutOfMemory{fmt::format("an image of {} pixels is too large: {} allows at most {} bytes",
                                  text_of(size), device.info().name,
                                  device.info().max_buffer_size)};
  }
  if (!device.emulates_images() && !device.backend().has_image_format(shape.dimensions, format)) {
    throw Unsupported{
        fmt::format("{} has no {} images; see Device::image_formats, or emulate images",
                    device.info().name, to_string(format))};
  }
  return shape;
}

std::shared_ptr<detail::ImageState> make_image(const std::shared_ptr<DeviceState>& device,
                                               const ImageShape& shape) {
  if (!device->emulates_images()) {
    return std::make_shared<detail::ImageState>(
        shape, device, device->allocate([&] { return device->backend().create_image(shape); }));
  }
  auto memory = make_buffer(device, {.bytes = ImageHeader::pixel_offset + bytes_in(shape)});
  const ImageHeader header{shape};
  device->set_up([&](backend::Commands& commands) {
    commands.write(state_of(memory).address(), std::as_bytes(std::span{&header, 1}));
  });
  return std::make_shared<detail::ImageState>(shape, std::move(memory));
}

}  // namespace

namespace detail {

ImageState::ImageState(const ImageShape& shape, Buffer memory)
    : shape_{shape}, size_{range_of(shape.size, shape.dimensions)}, memory_{std::move(memory)} {}

ImageState::ImageState(const ImageShape& shape, std::shared_ptr<DeviceState> device,
                       std::unique_ptr<backend::Image> image)
    : ImageState{shape, Buffer{}} {
  native_.emplace(std::move(device), std::move(image), bytes_in(shape));
}

CheckedRegion ImageState::check_region(const Region& region) const {
  CheckedRegion checked{extent_of(region.origin, 0), extent_of(region.size, 1)};
  const bool is_sized = region.size.dimensions() != 0;
  for (std::size_t axis = 0; axis < shape_.size.size(); ++axis) {
    const auto left = shape_.size[axis] - std::min(checked.origin[axis], shape_.size[axis]);
    if (checked.origin[axis] > shape_.size[axis] || (is_sized && checked.size[axis] > left)) {
      throw InvalidArgument{fmt::format("a region{} at {} does not fit in an image of {} pixels",
                                        is_sized ? " of " + text_of(region.size) : "",
                                        text_of(range_of(checked.origin, shape_.dimensions)),
                                        text_of(size_))};
    }
    checked.size[axis] = is_sized ? checked.size[axis] : left;
  }
  return checked;
}

backend::CopyOperand ImageState::operand_at(const Extent& origin) const {
  if (native_) {
    return {.image = native(), .origin = origin};
  }
  const auto row = bytes_of(shape_.size)[0];
  const auto slice = row * shape_.size[1];
  return {.address = {&memory(), ImageHeader::pixel_offset + bytes_of(origin)[0] +
                                     (origin[1] * row) + (origin[2] * slice)},
          .row_pitch = row,
          .slice_pitch = slice};
}

bool ImageState::copies_directly_with(const backend::CopyOperand& memory,
                                      const Extent& size) const {
  if (!native_) {
    return true;
  }
  const auto limits = device().backend().image_copy_limits();
  const auto pixel = shape_.format.pixel_bytes();
  const auto start = reinterpret_cast<std::uintptr_t>(memory.host) + memory.address.offset;
  return (!limits.needs_aligned_memory ||
          (start % std::min<std::size_t>(pixel, 4) == 0 && memory.row_pitch % pixel == 0)) &&
         (!limits.needs_dense_memory || is_contiguous(memory, bytes_of(size)));
}

}  // namespace detail

Image Device::create_image(const Range& size, const ImageFormat& format) const {
  const auto& device = detail::Access::shared_state(*this);
  return detail::Access::wrap<Image>(make_image(device, check_shape(*device, size, format)));
}

Image Device::create_image_from(const Range& size, const ImageFormat& format,
                                std::span<const std::byte> pixels) const {
  const auto& device = detail::Access::shared_state(*this);
  const auto shape = check_shape(*device, size, format);
  if (pixels.size() != bytes_in(shape)) {
    throw InvalidArgument{fmt::format("an image of {} {} pixels has {} bytes, but got {}",
                                      text_of(size), to_string(format), bytes_in(shape),
                                      pixels.size())};
  }
  auto image = make_image(device, shape);
  auto source = detail::operand_in(pixels, {}, image->bytes_of(shape.size), "source");
  std::vector<std::byte> aligned;
  if (!image->copies_directly_with(source, shape.size)) {
    aligned.assign(pixels.begin(), pixels.end());
    source.host = aligned.data();
  }
  device->set_up([&](backend::Commands& commands) {
    const auto start = image->operand_at({});
    if (start.image == nullptr) {
      commands.write(start.address, pixels);
    } else {
      commands.copy_box({source, start, shape.size, format.pixel_bytes()});
    }
  });
  return detail::Access::wrap<Image>(std::move(image));
}

std::vector<ImageFormat> Device::image_formats(std::size_t dimensions) const {
  check_dimensions(dimensions);
  std::vector<ImageFormat> formats;
  for (const auto channels : {Channels::r, Channels::rg, Channels::rgba}) {
    for (int type = 0; type <= static_cast<int>(ChannelType::int32); ++type) {
      const ImageFormat format{channels, static_cast<ChannelType>(type)};
      if (emulates_images() || state_of(*this).backend().has_image_format(dimensions, format)) {
        formats.push_back(format);
      }
    }
  }
  return formats;
}

Range Image::size() const {
  return state_of(*this).size();
}

ImageFormat Image::format() const {
  return state_of(*this).shape().format;
}

bool Image::is_emulated() const {
  return state_of(*this).native() == nullptr;
}

}  // namespace gpx
