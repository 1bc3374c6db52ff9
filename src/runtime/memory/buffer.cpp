#include <fmt/format.h>

#include <algorithm>

#include "src/runtime/memory/buffer_state.hpp"

namespace gpx {
namespace {

void check_allocation(const DeviceInfo& device, std::size_t bytes) {
  if (bytes == 0) {
    throw InvalidArgument{"a buffer must have at least 1 byte"};
  }
  if (bytes > device.max_buffer_size) {
    throw OutOfMemory{fmt::format("a buffer of {} bytes is too large: {} allows at most {}", bytes,
                                  device.name, device.max_buffer_size)};
  }
}

}  // namespace

namespace detail {

BufferState::BufferState(std::shared_ptr<Allocation> allocation, std::size_t offset,
                         std::size_t size)
    : allocation_{std::move(allocation)},
      offset_{offset},
      size_{size},
      argument_{size == allocation_->size() ? &allocation_->object() : nullptr} {}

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

Buffer wrap_buffer(std::shared_ptr<DeviceState> device, std::unique_ptr<backend::Buffer> buffer,
                   const backend::BufferRequest& request) {
  return Access::wrap<Buffer>(std::make_shared<BufferState>(
      std::make_shared<Allocation>(std::move(device), std::move(buffer), request), 0,
      request.bytes));
}

Buffer make_buffer(const std::shared_ptr<DeviceState>& device,
                   const backend::BufferRequest& request) {
  check_allocation(device->info(), request.bytes);
  if (request.access < MemoryAccess::read_write || request.access > MemoryAccess::write_only) {
    throw InvalidArgument{"a buffer's access must be read_write, read_only or write_only"};
  }
  return wrap_buffer(
      device, device->allocate([&] { return device->backend().create_buffer(request); }), request);
}

void check_within(const char* what, std::size_t offset, std::size_t bytes, std::size_t size) {
  if (offset > size || bytes > size - offset) {
    throw InvalidArgument{fmt::format("{} of {} bytes at offset {} does not fit in {} bytes", what,
                                      bytes, offset, size)};
  }
}

}  // namespace detail

Buffer Device::create_buffer(std::size_t bytes, const BufferOptions& options) const {
  return make_buffer(detail::Access::shared_state(*this), {bytes, options.access});
}

Buffer Device::create_buffer_from(std::span<const std::byte> bytes,
                                  const BufferOptions& options) const {
  return make_buffer(detail::Access::shared_state(*this),
                     {bytes.size(), options.access, bytes.data()});
}

Buffer Device::borrow_bytes(std::span<std::byte> bytes, const BufferOptions& options) const {
  return make_buffer(detail::Access::shared_state(*this), {.bytes = bytes.size(),
                                                           .access = options.access,
                                                           .contents = bytes.data(),
                                                           .is_borrowed = true});
}

HostBuffer Device::create_host_buffer(std::size_t bytes) const {
  const auto& device = detail::Access::shared_state(*this);
  check_allocation(device->info(), bytes);
  auto memory = std::make_shared<detail::Resource<backend::HostBuffer>>(
      device, device->allocate([&] { return device->backend().create_host_buffer(bytes); }), bytes);
  const std::span contents{memory->object().data(), bytes};
  return detail::Access::wrap<HostBuffer>(std::make_shared<detail::HostBufferState>(
      detail::HostBufferState{std::move(memory), contents}));
}

MemoryAccess Buffer::access() const {
  return state_of(*this).allocation()->access();
}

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

HostBuffer HostBuffer::slice(std::size_t offset) const {
  return slice(offset, size() - std::min(offset, size()));
}

}  // namespace gpx
