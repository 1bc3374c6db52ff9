#include <fmt/format.h>

#include <algorithm>

#include "src/runtime/launch/grid.hpp"
#include "src/runtime/memory/box.hpp"
#include "src/runtime/memory/image_state.hpp"
#include "src/runtime/memory/pixel.hpp"

namespace gpx {
namespace {

using backend::dimensions_of;
using backend::Extent;
using backend::ImageHeader;
using backend::ImageShape;
using detail::DeviceState;
using detail::text_of;

/// Kernels count pixels in floats, which are exact up to here.
constexpr std::size_t max_emulated_side = std::size_t{1} << 24;
/// Kernels count an image's rows, and a row's bytes, in 32 bits.
constexpr std::size_t max_emulated_rows = 0xffff'ffff;
constexpr std::size_t max_emulated_buffer_pixels = std::size_t{1} << 28;

Range range_of(const Extent& extent, ImageKind kind) {
  const std::array<Range, 3> ranges{
      {extent[0], {extent[0], extent[1]}, {extent[0], extent[1], extent[2]}}};
  return ranges.at(dimensions_of(kind) - 1);
}

std::size_t bytes_in(const ImageShape& shape) {
  return shape.size[0] * shape.size[1] * shape.size[2] * shape.format.pixel_bytes();
}

ImageKind kind_with(std::size_t dimensions) {
  if (dimensions < 1 || dimensions > 3) {
    throw InvalidArgument{fmt::format("an image has 1, 2 or 3 dimensions, not {}", dimensions)};
  }
  return std::array{ImageKind::image1d, ImageKind::image2d, ImageKind::image3d}.at(dimensions - 1);
}

void check_kind(ImageKind kind) {
  if (kind < ImageKind::image1d || kind > ImageKind::image3d) {
    throw InvalidArgument{"an image's kind must be one of gpx::ImageKind"};
  }
}

bool is_valid_order(const ImageFormat& format) {
  return format.channels != Channels::bgra || format.pixel_bytes() == 4;
}

Extent largest_image(const DeviceState& device, ImageKind kind) {
  check_kind(kind);
  if (!device.emulates_images()) {
    return device.backend().max_image_size(kind);
  }
  return {kind == ImageKind::image1d_buffer ? max_emulated_buffer_pixels : max_emulated_side,
          max_emulated_side, max_emulated_side};
}

void check_size(const DeviceState& device, const ImageShape& shape) {
  const auto size = range_of(shape.size, shape.kind);
  const auto largest = largest_image(device, shape.kind);
  auto bytes = static_cast<double>(shape.format.pixel_bytes());
  for (std::size_t axis = 0; axis < size.dimensions(); ++axis) {
    if (size[axis] == 0 || size[axis] > largest[axis]) {
      throw InvalidArgument{
          fmt::format("an image of {} pixels cannot be made: {} allows from 1 up to {}",
                      text_of(size), device.info().name, text_of(range_of(largest, shape.kind)))};
    }
    bytes *= static_cast<double>(size[axis]);
  }
  if (bytes > static_cast<double>(device.info().max_buffer_size)) {
    throw OutOfMemory{fmt::format("an image of {} pixels is too large: {} allows at most {} bytes",
                                  text_of(size), device.info().name,
                                  device.info().max_buffer_size)};
  }
  if (shape.size[1] * shape.size[2] > max_emulated_rows) {
    throw InvalidArgument{fmt::format("an image of {} pixels has more than {} rows", text_of(size),
                                      max_emulated_rows)};
  }
}

ImageShape check_shape(const DeviceState& device, ImageKind kind, const Range& size,
                       const ImageFormat& format) {
  check_kind(kind);
  if (size.dimensions() != dimensions_of(kind)) {
    throw InvalidArgument{fmt::format("the size of a {} image has {} numbers, not {}",
                                      to_string(kind), dimensions_of(kind), size.dimensions())};
  }
  if (!is_valid_order(format)) {
    throw InvalidArgument{
        fmt::format("there is no format {}: bgra needs channels of 8 bits", to_string(format))};
  }
  const ImageShape shape{kind, detail::extent_of(size, 1), format};
  check_size(device, shape);
  if (!device.emulates_images() && !device.backend().has_image_format(kind, format)) {
    throw Unsupported{
        fmt::format("{} has no {} {} images; see Device::image_formats, or emulate images",
                    device.info().name, to_string(kind), to_string(format))};
  }
  return shape;
}

/// Leaves room for `pixel_bytes` after the header.
Buffer make_header(const std::shared_ptr<DeviceState>& device, const ImageHeader& header,
                   std::size_t pixel_bytes) {
  auto memory = make_buffer(device, {.bytes = ImageHeader::pixel_offset + pixel_bytes});
  device->set_up([&](backend::Commands& commands) {
    commands.write(state_of(memory).address(), std::as_bytes(std::span{&header, 1}));
  });
  return memory;
}

std::shared_ptr<detail::ImageState> make_image(const std::shared_ptr<DeviceState>& device,
                                               const ImageShape& shape) {
  if (shape.kind == ImageKind::image1d_buffer) {
    throw InvalidArgument{"a 1D buffer image needs its buffer; see Device::create_image_over"};
  }
  if (!device->emulates_images()) {
    return std::make_shared<detail::ImageState>(
        shape, device, device->allocate([&] { return device->backend().create_image(shape); }));
  }
  const auto memory = make_header(device, ImageHeader{shape}, bytes_in(shape));
  return std::make_shared<detail::ImageState>(shape, memory,
                                              memory.slice(ImageHeader::pixel_offset));
}

std::shared_ptr<detail::ImageState> make_image_over(const std::shared_ptr<DeviceState>& device,
                                                    const Buffer& buffer, const ImageShape& shape) {
  auto& pixels = state_of(buffer);
  // Some OpenCL runtimes refuse a sub-buffer here, and a slice at the start needs none.
  auto& memory = pixels.offset() == 0 ? pixels.allocation()->object() : pixels.as_argument();
  if (!device->emulates_images()) {
    auto image =
        device->allocate([&] { return device->backend().create_image_over(memory, shape); });
    return std::make_shared<detail::ImageState>(shape, device, std::move(image), buffer);
  }
  ImageHeader header{shape};
  if (device->info().backend != "hip") {
    // OpenCL tells no buffer's address, so kernels work on a copy; see launch/staged_images.hpp.
    return std::make_shared<detail::ImageState>(shape, make_header(device, header, bytes_in(shape)),
                                                buffer);
  }
  header.buffer = reinterpret_cast<std::uintptr_t>(memory.raw());
  return std::make_shared<detail::ImageState>(shape, make_header(device, header, 0), buffer);
}

}  // namespace

namespace detail {

ImageState::ImageState(const ImageShape& shape, Buffer header, Buffer pixels)
    : shape_{shape},
      size_{range_of(shape.size, shape.kind)},
      header_{std::move(header)},
      pixels_{std::move(pixels)} {}

ImageState::ImageState(const ImageShape& shape, std::shared_ptr<DeviceState> device,
                       std::unique_ptr<backend::Image> image, Buffer pixels)
    : ImageState{shape, Buffer{}, std::move(pixels)} {
  native_.emplace(std::move(device), std::move(image), pixels_ ? 0 : bytes_in(shape));
}

ImageState::~ImageState() {
  device().windows().forget(this);
}

void ImageState::require_unmapped(const CheckedRegion& region) const {
  if (shape_.kind == ImageKind::image1d_buffer && pixels_) {
    const auto& buffer = state_of(pixels_);
    buffer.allocation()->require_unmapped(buffer.offset() + bytes_of(region.origin)[0],
                                          bytes_of(region.size)[0]);
  } else if (!mapped_regions_.empty()) {
    mapped_regions_.require_unwritten(region);
  }
}

CheckedRegion ImageState::check_region(const Region& region) const {
  CheckedRegion checked{extent_of(region.origin, 0), extent_of(region.size, 1)};
  const bool is_sized = region.size.dimensions() != 0;
  for (std::size_t axis = 0; axis < shape_.size.size(); ++axis) {
    const auto left = shape_.size[axis] - std::min(checked.origin[axis], shape_.size[axis]);
    if (checked.origin[axis] > shape_.size[axis] || (is_sized && checked.size[axis] > left)) {
      throw InvalidArgument{fmt::format("a region{} at {} does not fit in an image of {} pixels",
                                        is_sized ? " of " + text_of(region.size) : "",
                                        text_of(range_of(checked.origin, shape_.kind)),
                                        text_of(size_))};
    }
    checked.size[axis] = is_sized ? checked.size[axis] : left;
  }
  return checked;
}

backend::CopyOperand ImageState::operand_at(const Extent& origin) const {
  if (!pixels_) {
    return {.image = native(), .origin = origin};
  }
  const auto row = bytes_of(shape_.size)[0];
  const auto slice = row * shape_.size[1];
  auto address = state_of(pixels_).address();
  address.offset += bytes_of(origin)[0] + (origin[1] * row) + (origin[2] * slice);
  return {.address = address, .row_pitch = row, .slice_pitch = slice};
}

bool ImageState::copies_directly_with(const backend::CopyOperand& memory,
                                      const Extent& size) const {
  if (pixels_) {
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
  return create_image(kind_with(size.dimensions()), size, format);
}

Image Device::create_image(ImageKind kind, const Range& size, const ImageFormat& format) const {
  const auto& device = detail::Access::shared_state(*this);
  return detail::Access::wrap<Image>(make_image(device, check_shape(*device, kind, size, format)));
}

Image Device::create_image_over(const Buffer& buffer, const ImageFormat& format) const {
  const auto& device = detail::Access::shared_state(*this);
  device->require_same_device(state_of(buffer).device(), detail::BufferState::noun);
  if (buffer.size() % format.pixel_bytes() != 0) {
    throw InvalidArgument{fmt::format("a buffer of {} bytes holds no whole number of {} pixels",
                                      buffer.size(), to_string(format))};
  }
  const auto shape =
      check_shape(*device, ImageKind::image1d_buffer, buffer.size() / format.pixel_bytes(), format);
  return detail::Access::wrap<Image>(make_image_over(device, buffer, shape));
}

Image Device::create_image_from(const Range& size, const ImageFormat& format,
                                std::span<const std::byte> pixels) const {
  return create_image_from(kind_with(size.dimensions()), size, format, pixels);
}

Image Device::create_image_from(ImageKind kind, const Range& size, const ImageFormat& format,
                                std::span<const std::byte> pixels) const {
  const auto& device = detail::Access::shared_state(*this);
  const auto shape = check_shape(*device, kind, size, format);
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
  return image_formats(kind_with(dimensions));
}

std::vector<ImageFormat> Device::image_formats(ImageKind kind) const {
  check_kind(kind);
  std::vector<ImageFormat> formats;
  for (const auto channels : detail::channel_orders) {
    for (int type = 0; type <= static_cast<int>(ChannelType::int32); ++type) {
      const ImageFormat format{channels, static_cast<ChannelType>(type)};
      if (is_valid_order(format) &&
          (emulates_images() || state_of(*this).backend().has_image_format(kind, format))) {
        formats.push_back(format);
      }
    }
  }
  return formats;
}

Range Device::max_image_size(ImageKind kind) const {
  return range_of(largest_image(state_of(*this), kind), kind);
}

std::string to_string(ImageKind kind) {
  check_kind(kind);
  return std::array{"1D", "1D buffer", "1D array", "2D", "2D array", "3D"}.at(
      static_cast<std::size_t>(kind));
}

ImageKind Image::kind() const {
  return state_of(*this).shape().kind;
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
