#include <fmt/format.h>

#include <algorithm>

#include <gpx/queue.hpp>

#include "src/runtime/fast_paths/resources.hpp"
#include "src/runtime/launch/grid.hpp"
#include "src/runtime/memory/box.hpp"
#include "src/runtime/memory/image_state.hpp"
#include "src/runtime/memory/pixel.hpp"

namespace gpx {
namespace {

using backend::Commands;
using backend::Extent;
using detail::CheckedRegion;
using detail::ImageState;
using detail::QueueState;

constexpr std::size_t max_band_bytes = std::size_t{16} << 20;

enum class Direction { to_image, from_image };

/// For a copy that the runtime cannot do in one step. Both sides have the pixels of `image`.
void copy_through_buffer(QueueState& queue, const ImageState& image,
                         const backend::CopyOperand& from, const backend::CopyOperand& to,
                         const Extent& size) {
  const auto bytes = image.bytes_of(size);
  const auto scratch =
      make_buffer(queue.shared_device(), {.bytes = bytes[0] * bytes[1] * bytes[2]});
  const auto between = detail::operand_in(queue.use(scratch), {}, bytes, "scratch buffer");
  const auto pixel_bytes = image.shape().format.pixel_bytes();
  detail::issue_box(queue, {from, between, size, pixel_bytes});
  detail::issue_box(queue, {between, to, size, pixel_bytes});
}

template <class Memory>
void transfer(QueueState& queue, Direction direction, const ImageState& image,
              const CheckedRegion& region, const Memory& memory, const Layout& layout = {}) {
  const bool writes = direction == Direction::to_image;
  const auto bytes = image.bytes_of(region.size);
  const auto outside = detail::operand_in(memory, layout, bytes, writes ? "source" : "target");
  const auto inside = image.operand_at(region.origin);
  const auto& from = writes ? outside : inside;
  const auto& to = writes ? inside : outside;
  if (detail::is_empty(bytes) || image.copies_directly_with(outside, region.size)) {
    detail::issue_box(queue, {from, to, region.size, image.shape().format.pixel_bytes()});
  } else {
    copy_through_buffer(queue, image, from, to, region.size);
  }
}

template <class Memory>
void transfer(QueueState& queue, Direction direction, const Image& image, const Region& region,
              const Memory& memory, const Layout& layout = {}) {
  const auto& state = queue.use_part_of(image);
  transfer(queue, direction, state, state.check_unmapped_region(region), memory, layout);
}

bool copies_directly(const ImageState& source, const backend::CopyOperand& from,
                     const ImageState& target, const backend::CopyOperand& to, const Extent& size) {
  if (from.image == nullptr || to.image == nullptr) {
    return source.copies_directly_with(to, size) && target.copies_directly_with(from, size);
  }
  if (&source == &target) {
    return !source.device().backend().image_copy_limits().needs_two_images;
  }
  // Runtimes take the layers of a 1D array for slices, where the other image has rows.
  return (source.shape().kind == ImageKind::image1d_array) ==
         (target.shape().kind == ImageKind::image1d_array);
}

/// Fills a buffer, and copies that over the region in bands of whole rows or whole slices.
void fill_by_copies(QueueState& queue, const ImageState& image, const CheckedRegion& region,
                    std::span<const std::byte> pixel) {
  const auto& [origin, size] = region;
  const auto row = image.bytes_of(size)[0];
  const auto rows = std::clamp<std::size_t>(max_band_bytes / row, 1, size[1]);
  const auto slices = std::clamp<std::size_t>(max_band_bytes / (row * size[1]), 1, size[2]);
  const auto scratch = make_buffer(queue.shared_device(), {.bytes = row * rows * slices});
  const auto& band = queue.use(scratch);
  queue.issue([&](Commands& commands) { commands.fill(band.address(), band.size(), pixel); });
  for (std::size_t z = 0; z < size[2]; z += slices) {
    for (std::size_t y = 0; y < size[1]; y += rows) {
      const CheckedRegion part{
          {origin[0], origin[1] + y, origin[2] + z},
          {size[0], std::min(rows, size[1] - y), std::min(slices, size[2] - z)}};
      transfer(queue, Direction::to_image, image, part, band);
    }
  }
}

template <class Color>
void fill_image(QueueState& queue, const Image& target, const Color& color,
                const Region& requested) {
  const auto& image = queue.use_part_of(target);
  const auto region = image.check_unmapped_region(requested);
  const auto pixel = detail::to_pixel(image.shape().format, color);
  const auto bytes = pixel.size * region.size[0] * region.size[1] * region.size[2];
  if (bytes == 0) {
    return;
  }
  detail::Refusal refusal = nullptr;
  if (detail::fills_image_by_kernel(queue, bytes)) {
    refusal = queue.fast_paths().fill_kernels.fill(queue, image, region, pixel);
    if (refusal == nullptr) {
      return;
    }
  }
  const auto pattern = std::span{pixel.bytes}.first(pixel.size);
  const auto operand = image.operand_at(region.origin);
  if (operand.image != nullptr && operand.image->can_be_filled()) {
    queue.paths().note("clEnqueueFillImage", refusal);
    queue.issue([&](Commands& commands) {
      commands.fill_image(*operand.image, region.origin, region.size, pixel.color);
    });
  } else if (detail::is_contiguous(operand, image.bytes_of(region.size))) {
    const auto start = operand.address.offset - state_of(image.pixels()).offset();
    detail::fill_bytes(queue, state_of(image.pixels().slice(start, bytes)), pattern);
  } else {
    queue.paths().note("a fill of scratch rows, then copies into the image", refusal);
    fill_by_copies(queue, image, region, pattern);
  }
}

}  // namespace

void detail::write_pixels(QueueState& queue, const ImageState& image, const CheckedRegion& region,
                          std::span<const std::byte> from) {
  transfer(queue, Direction::to_image, image, region, from);
}

void detail::read_pixels(QueueState& queue, const ImageState& image, const CheckedRegion& region,
                         std::span<std::byte> to) {
  transfer(queue, Direction::from_image, image, region, to);
}

void Queue::start_write(const Image& to, std::span<const std::byte> from, const Region& region,
                        const Layout& host) const {
  transfer(state_of(*this), Direction::to_image, to, region, from, host);
}

void Queue::start_read(const Image& from, std::span<std::byte> to, const Region& region,
                       const Layout& host) const {
  transfer(state_of(*this), Direction::from_image, from, region, to, host);
}

void Queue::write_bytes(const Image& to, std::span<const std::byte> from, const Region& region,
                        const Layout& host) const {
  state_of(*this).block_on([&] { start_write(to, from, region, host); });
}

void Queue::read_bytes(const Image& from, std::span<std::byte> to, const Region& region,
                       const Layout& host) const {
  state_of(*this).block_on([&] { start_read(from, to, region, host); });
}

void Queue::write_async(const Image& to, const HostBuffer& from, const Region& region,
                        const Layout& host) const {
  start_write(to, state_of(*this).use(from).bytes, region, host);
}

void Queue::read_async(const Image& from, const HostBuffer& to, const Region& region,
                       const Layout& host) const {
  start_read(from, state_of(*this).use(to).bytes, region, host);
}

void Queue::copy(const Buffer& from, const Image& to, const Region& region) const {
  auto& queue = state_of(*this);
  transfer(queue, Direction::to_image, to, region, queue.use(from));
}

void Queue::copy(const Image& from, const Buffer& to, const Region& region) const {
  auto& queue = state_of(*this);
  transfer(queue, Direction::from_image, from, region, queue.use(to));
}

void Queue::copy(const Image& from, const Image& to, const Region& region,
                 const Range& to_origin) const {
  auto& queue = state_of(*this);
  const auto& source = queue.use_part_of(from);
  const auto& target = queue.use_part_of(to);
  if (from.format() != to.format()) {
    throw InvalidArgument{fmt::format("a copy cannot turn {} into {}", to_string(from.format()),
                                      to_string(to.format()))};
  }
  const auto here = source.check_unmapped_region(region);
  const auto there =
      target.check_unmapped_region({to_origin, {here.size[0], here.size[1], here.size[2]}});
  if (from == to && overlap(here, there)) {
    throw InvalidArgument{"the copy overlaps itself"};
  }
  const auto first = source.operand_at(here.origin);
  const auto second = target.operand_at(there.origin);
  if (detail::is_empty(here.size) || copies_directly(source, first, target, second, here.size)) {
    detail::issue_box(queue, {first, second, here.size, from.format().pixel_bytes()});
  } else {
    copy_through_buffer(queue, source, first, second, here.size);
  }
}

void Queue::fill(const Image& image, const float4& color, const Region& region) const {
  fill_image(state_of(*this), image, color, region);
}

void Queue::fill(const Image& image, const int4& color, const Region& region) const {
  fill_image(state_of(*this), image, color, region);
}

void Queue::fill(const Image& image, const uint4& color, const Region& region) const {
  fill_image(state_of(*this), image, color, region);
}

}  // namespace gpx
