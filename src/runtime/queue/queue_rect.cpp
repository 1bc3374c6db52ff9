#include <gpx/queue.hpp>

#include "src/runtime/launch/grid.hpp"
#include "src/runtime/memory/box.hpp"

namespace gpx {
namespace {

template <class From, class To>
void copy_rect(detail::QueueState& queue, const From& from, const To& to, const Rect& rect) {
  if (rect.size.dimensions() == 0) {
    throw InvalidArgument{"the rectangle's size is not given"};
  }
  const auto size = detail::extent_of(rect.size, 1);
  detail::issue_box(queue, {detail::operand_in(from, rect.from, size, "source"),
                            detail::operand_in(to, rect.to, size, "target"), size});
}

}  // namespace

void Queue::start_write(const Buffer& to, std::span<const std::byte> from, const Rect& rect) const {
  auto& queue = state_of(*this);
  copy_rect(queue, from, queue.use(to), rect);
}

void Queue::start_read(const Buffer& from, std::span<std::byte> to, const Rect& rect) const {
  auto& queue = state_of(*this);
  copy_rect(queue, queue.use(from), to, rect);
}

void Queue::write_bytes(const Buffer& to, std::span<const std::byte> from, const Rect& rect) const {
  state_of(*this).block_on([&] { start_write(to, from, rect); });
}

void Queue::read_bytes(const Buffer& from, std::span<std::byte> to, const Rect& rect) const {
  state_of(*this).block_on([&] { start_read(from, to, rect); });
}

void Queue::write_async(const Buffer& to, const HostBuffer& from, const Rect& rect) const {
  start_write(to, state_of(*this).use(from).bytes, rect);
}

void Queue::read_async(const Buffer& from, const HostBuffer& to, const Rect& rect) const {
  start_read(from, state_of(*this).use(to).bytes, rect);
}

void Queue::copy(const Buffer& from, const Buffer& to, const Rect& rect) const {
  auto& queue = state_of(*this);
  copy_rect(queue, queue.use(from), queue.use(to), rect);
}

}  // namespace gpx
