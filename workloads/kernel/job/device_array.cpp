#include "workloads/kernel/job/device_array.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "workloads/common/random_bytes.hpp"

namespace gpx::workloads::kernel {
namespace {

/// A guard is as large as its buffer within these bounds, so that one row too many falls into it.
constexpr std::size_t min_guard_bytes = std::size_t{64} << 10;
constexpr std::size_t max_guard_bytes = std::size_t{1} << 20;

}  // namespace

DeviceArray::DeviceArray(const Device& device, const Argument& argument,
                         std::optional<std::uint64_t> guard_seed)
    : size_{argument.data.bytes.size()} {
  if (argument.kind == ParameterKind::image) {
    image_ = argument.image_kind == ImageKind::image1d_buffer
                 ? device.create_image_over(device.create_buffer(size_), argument.format)
                 : device.create_image(argument.image_kind, argument.image_size, argument.format);
    return;
  }
  // Whole multiples of the smallest guard leave the buffer as aligned as any other.
  const auto limit = device.info().max_buffer_size;
  const auto spare = (limit - std::min(size_, limit)) / 2;
  const auto guard = std::min(std::clamp(size_, min_guard_bytes, max_guard_bytes), spare) /
                     min_guard_bytes * min_guard_bytes;
  if (!guard_seed || guard == 0) {
    buffer_ = device.create_buffer(size_);
    return;
  }
  const auto whole = device.create_buffer(guard + size_ + guard);
  buffer_ = whole.slice(guard, size_);
  front_ = {whole.slice(0, guard), Bytes(guard)};
  back_ = {whole.slice(guard + size_, guard), Bytes(guard)};
  random_bytes(*guard_seed, 0, front_.pattern);
  random_bytes(*guard_seed, guard, back_.pattern);
}

void DeviceArray::bind(Arguments& arguments, std::size_t index) const {
  image_ ? arguments.set(index, image_) : arguments.set(index, buffer_);
}

void DeviceArray::write(const Queue& queue, const Bytes& contents) const {
  image_ ? queue.write(image_, contents) : queue.write(buffer_, contents);
}

Bytes DeviceArray::read(const Queue& queue) const {
  Bytes contents(size_);
  image_ ? queue.read(image_, contents) : queue.read(buffer_, contents);
  return contents;
}

void DeviceArray::copy_from(const Queue& queue, const DeviceArray& other) const {
  image_ ? queue.copy(other.image_, image_) : queue.copy(other.buffer_, buffer_);
}

void DeviceArray::write_guards(const Queue& queue) const {
  if (front_.area) {
    queue.write(front_.area, front_.pattern);
    queue.write(back_.area, back_.pattern);
  }
}

std::string DeviceArray::find_stray_write(const Queue& queue) const {
  if (!front_.area) {
    return "";
  }
  Bytes found(back_.pattern.size());
  queue.read(back_.area, found);
  if (found != back_.pattern) {
    const auto last = std::mismatch(found.rbegin(), found.rend(), back_.pattern.rbegin()).first;
    return fmt::format("{} bytes past the end of", found.rend() - last);
  }
  queue.read(front_.area, found);
  if (found != front_.pattern) {
    const auto first = std::ranges::mismatch(found, front_.pattern).in1;
    return fmt::format("{} bytes before the start of", found.end() - first);
  }
  return "";
}

}  // namespace gpx::workloads::kernel
