#include <gpx/mapping.hpp>

#include "src/runtime/lifetime/process_exit.hpp"
#include "src/runtime/memory/buffer_state.hpp"
#include "src/runtime/queue/queue_state.hpp"

namespace gpx {

struct detail::MappingState {
  MappingState(Queue mapper, Buffer mapped, MapAccess how)
      : queue{std::move(mapper)}, buffer{std::move(mapped)}, access{how} {
    state_of(buffer).allocation()->add_mapping(range());
  }
  MappingState(const MappingState&) = delete;
  MappingState& operator=(const MappingState&) = delete;
  ~MappingState() { state_of(buffer).allocation()->remove_mapping(range()); }

  [[nodiscard]] Allocation::MappedRange range() const {
    return {state_of(buffer).offset(), buffer.size(), access != MapAccess::read};
  }

  Queue queue;
  Buffer buffer;
  MapAccess access;
  std::span<std::byte> bytes;
};

Mapping Queue::map(const Buffer& buffer, MapAccess access) const {
  auto& queue = state_of(*this);
  queue.require_not_recording("a map");
  const auto& target = queue.checked_state(buffer);
  if (access < MapAccess::read_write || access > MapAccess::overwrite) {
    throw InvalidArgument{"a mapping's access must be read_write, read or overwrite"};
  }
  Mapping mapping;
  if (target.size() != 0) {
    auto state = std::make_unique<detail::MappingState>(*this, buffer, access);
    state->bytes = {queue.backend().map(target.address(), target.size(), access), target.size()};
    mapping.state_ = std::move(state);
  }
  return mapping;
}

Mapping::Mapping() = default;
Mapping::Mapping(Mapping&& other) noexcept = default;

Mapping& Mapping::operator=(Mapping&& other) noexcept {
  Mapping previous{std::move(other)};
  std::swap(state_, previous.state_);
  return *this;
}

Mapping::~Mapping() {
  try {
    if (!detail::process_is_exiting()) {
      unmap();
    }
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): `unmap` is for those who ask.
  }
}

std::span<std::byte> Mapping::bytes() const& {
  return state_ ? state_->bytes : std::span<std::byte>{};
}

void Mapping::unmap() {
  if (const auto state = std::move(state_)) {
    state_of(state->queue)
        .backend()
        .unmap(state_of(state->buffer).address(), state->bytes, state->access);
  }
}

}  // namespace gpx
