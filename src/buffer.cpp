#include <fmt/core.h>

#include <algorithm>

#include "src/buffer_state.hpp"

namespace gpx {
namespace detail {

BufferState::BufferState(std::shared_ptr<Allocation> allocation, std::size_t offset,
                         std::size_t size)
    : allocation_{std::move(allocation)},
      offset_{offset},
      size_{size},
      argument_{size == allocation_->size ? &allocation_->object() : nullptr} {}

backend::Buffer& BufferState::create_view() {
  if (size_ == 0) {
    throw InvalidArgument{"a slice of 0 bytes cannot be a kernel argument"};
  }
  if (const auto alignment = device().info().buffer_alignment; offset_ % alignment != 0) {
    throw InvalidArgument{fmt::format(
        "a slice at byte {} cannot be a kernel argument: it must start at a multiple of {}",
        offset_, alignment)};
  }
  const std::scoped_lock lock{view_mutex_};
  if (!view_) {
    view_.emplace(allocation_->device(), allocation_->object().create_view(offset_, size_));
    argument_ = &view_->object();
  }
  return view_->object();
}

void check_within(const char* what, std::size_t offset, std::size_t bytes, std::size_t size) {
  if (offset > size || bytes > size - offset) {
    throw InvalidArgument{fmt::format("{} of {} bytes at offset {} does not fit in {} bytes", what,
                                      bytes, offset, size)};
  }
}

}  // namespace detail

std::size_t Buffer::size() const {
  return state_of(*this).size();
}

Buffer Buffer::slice(std::size_t offset, std::size_t bytes) const {
  const auto& whole = state_of(*this);
  detail::check_within("a slice", offset, bytes, whole.size());
  return detail::Access::wrap<Buffer>(
      std::make_shared<detail::BufferState>(whole.allocation(), whole.offset() + offset, bytes));
}

Buffer Buffer::slice(std::size_t offset) const {
  return slice(offset, size() - std::min(offset, size()));
}

std::span<std::byte> HostBuffer::bytes() const {
  return state_of(*this).bytes;
}

HostBuffer HostBuffer::slice(std::size_t offset, std::size_t bytes) const {
  auto part = state_of(*this);
  detail::check_within("a slice", offset, bytes, part.bytes.size());
  part.bytes = part.bytes.subspan(offset, bytes);
  return detail::Access::wrap<HostBuffer>(
      std::make_shared<detail::HostBufferState>(std::move(part)));
}

}  // namespace gpx
