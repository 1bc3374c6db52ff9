#include "src/icd/objects/buffer.hpp"

#include <algorithm>

namespace gpx::icd {
namespace {

/// A buffer goes from one device to another through this much host memory.
constexpr std::size_t migration_step = std::size_t{64} << 20;

BufferOptions options_of(const Memory& memory) {
  if (memory.has_flag(CL_MEM_READ_ONLY)) {
    return {MemoryAccess::read_only};
  }
  return {memory.has_flag(CL_MEM_WRITE_ONLY) ? MemoryAccess::write_only : MemoryAccess::read_write};
}

}  // namespace

Buffer::Buffer(std::shared_ptr<Context> context, MemoryDescription description,
               const std::byte* contents)
    : Memory{std::move(context), std::move(description)},
      copies_(this->context().devices().size()) {
  if (contents != nullptr) {
    copies_[0] =
        this->context().opened(0).create_buffer(std::span{contents, size()}, options_of(*this));
    count_copy(0);
    residency_.claim(0, 0, size(), /*writes=*/true, {});
  } else if (copies_.size() == 1) {
    std::ignore = on(0);
  }
}

Buffer& Buffer::whole() {
  return description().parent ? *description().parent : *this;
}

gpx::Buffer Buffer::on(Place place) {
  const std::scoped_lock lock{copies_mutex_};
  auto& copy = copies_[place];
  if (!copy && description().parent) {
    copy = whole().on(place).slice(description().offset, size());
  } else if (!copy) {
    copy = context().opened(place).create_buffer(size(), options_of(*this));
    count_copy(place);
  }
  return copy;
}

void Buffer::claim(Place place, bool writes) {
  auto& owner = whole();
  const auto fetch = [&](Place from, std::size_t offset, std::size_t bytes) {
    std::vector<std::byte> host;
    for (const auto end = offset + bytes; offset < end; offset += host.size()) {
      host.resize(std::min(migration_step, end - offset));
      context().service_queue(from).read(owner.on(from).slice(offset), host);
      context().service_queue(place).write(owner.on(place).slice(offset), host);
    }
  };
  owner.residency_.claim(place, description().offset, size(), writes, fetch);
}

std::byte* Buffer::mapped_address(const Box& box) {
  return whole().host_copy() + description().offset + box.origin[0];
}

Work Buffer::mapped_transfer(Place place, Direction direction, const Box& box) {
  return transfer(place, direction, box.origin[0], {mapped_address(box), box.size[0]});
}

Work Buffer::transfer(Place place, Direction direction, std::size_t offset,
                      std::span<std::byte> host) {
  return [part = on(place).slice(offset), direction, host](const gpx::Queue& queue) {
    if (direction == Direction::to_device) {
      queue.write_async(part, host);
    } else {
      queue.read_async(part, host);
    }
  };
}

}  // namespace gpx::icd
