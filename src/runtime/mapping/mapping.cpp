#include <gpx/mapping.hpp>

#include "src/runtime/launch/grid.hpp"
#include "src/runtime/lifetime/process_exit.hpp"
#include "src/runtime/memory/image_state.hpp"
#include "src/runtime/queue/queue_state.hpp"

namespace gpx {

/// One mapping. While it lives, its bytes count as mapped.
class detail::MappingState {
 public:
  MappingState(Queue mapper, MapAccess how) : queue{std::move(mapper)}, access{how} {}
  MappingState(const MappingState&) = delete;
  MappingState& operator=(const MappingState&) = delete;
  virtual ~MappingState() = default;

  /// Queues, on any queue of the device, what ends the mapping.
  virtual void queue_unmap(QueueState& on) const = 0;

  [[nodiscard]] bool is_fetched() const { return access != MapAccess::overwrite; }
  [[nodiscard]] bool is_written() const { return access != MapAccess::read; }

  Queue queue;
  MapAccess access;
  std::span<std::byte> bytes;
  Layout layout;
};

namespace {

using detail::HostWindows;
using detail::MappingState;
using detail::QueueState;

HostWindows::Lease lease_window(detail::DeviceState& device, const HostWindows::Subject& subject,
                                std::size_t offset, std::size_t bytes) {
  detail::refuse_forked_child();
  return device.windows().lease(subject, offset, bytes, [&](std::size_t size) {
    return device.allocate([&] { return device.backend().create_host_buffer(size); });
  });
}

class BufferMapping final : public MappingState {
 public:
  BufferMapping(Queue mapper, const Buffer& buffer, MapAccess how)
      : MappingState{std::move(mapper), how}, buffer_{hold_state_of(buffer)} {
    buffer_->allocation()->add_mapping(range());
  }
  BufferMapping(const BufferMapping&) = delete;
  BufferMapping& operator=(const BufferMapping&) = delete;
  ~BufferMapping() override { buffer_->allocation()->remove_mapping(range()); }

  /// Blocks. Returns false, with nothing done, if the runtime cannot map.
  bool map_by_runtime() {
    auto* const mapped = state_of(queue).backend().map(buffer_->address(), buffer_->size(), access);
    is_runtimes_ = mapped != nullptr;
    bytes = {mapped, is_runtimes_ ? buffer_->size() : 0};
    return is_runtimes_;
  }

  /// Queues a copy to the memory that the buffer borrows, or else to a window.
  void queue_copy() {
    const auto& allocation = *buffer_->allocation();
    if (auto* const borrowed = allocation.borrowed()) {
      bytes = {borrowed + buffer_->offset(), buffer_->size()};
    } else {
      window_ = lease_window(buffer_->device(), {.owner = &allocation, .bytes = allocation.size()},
                             buffer_->offset(), buffer_->size());
      bytes = {window_.get(), buffer_->size()};
    }
    if (is_fetched()) {
      state_of(queue).issue(
          [&](backend::Commands& commands) { commands.read(buffer_->address(), bytes); });
    }
  }

  void queue_unmap(QueueState& on) const override {
    if (is_runtimes_) {
      on.issue(
          [&](backend::Commands& commands) { commands.unmap(buffer_->address(), bytes.data()); });
    } else if (is_written()) {
      on.issue([&](backend::Commands& commands) { commands.write(buffer_->address(), bytes); });
    }
  }

 private:
  [[nodiscard]] detail::Allocation::MappedRange range() const {
    return {buffer_->offset(), buffer_->size(), is_written()};
  }

  std::shared_ptr<detail::BufferState> buffer_;
  HostWindows::Lease window_;
  bool is_runtimes_ = false;
};

/// A copy of a region, without gaps.
class ImageMapping final : public MappingState {
 public:
  ImageMapping(Queue mapper, const Image& image, const detail::CheckedRegion& region, MapAccess how)
      : MappingState{std::move(mapper), how}, image_{hold_state_of(image)}, region_{region} {
    image_->mapped_regions().add(region_, is_written());
  }
  ImageMapping(const ImageMapping&) = delete;
  ImageMapping& operator=(const ImageMapping&) = delete;
  ~ImageMapping() override { image_->mapped_regions().remove(region_); }

  void queue_copy() {
    const auto [row, rows, slices] = image_->bytes_of(region_.size);
    const auto size = row * rows * slices;
    window_ = lease_window(image_->device(), {image_.get(), region_, size}, 0, size);
    bytes = {window_.get(), size};
    if (is_fetched()) {
      read_pixels(state_of(queue), *image_, region_, bytes);
    }
  }

  void queue_unmap(QueueState& on) const override {
    if (is_written()) {
      write_pixels(on, *image_, region_, bytes);
    }
  }

 private:
  std::shared_ptr<detail::ImageState> image_;
  detail::CheckedRegion region_;
  HostWindows::Lease window_;
};

enum class MapWait { block, return_at_once };

void check_map(const QueueState& queue, MapAccess access) {
  queue.require_not_recording("a map");
  if (access < MapAccess::read_write || access > MapAccess::overwrite) {
    throw InvalidArgument{"a mapping's access must be read_write, read or overwrite"};
  }
}

/// Null for a buffer of 0 bytes.
std::unique_ptr<MappingState> map_buffer(const Queue& mapper, const Buffer& buffer,
                                         MapAccess access, MapWait wait) {
  auto& queue = state_of(mapper);
  check_map(queue, access);
  if (queue.checked_state(buffer).size() == 0) {
    return nullptr;
  }
  auto mapping = std::make_unique<BufferMapping>(mapper, buffer, access);
  if (wait == MapWait::return_at_once) {
    mapping->queue_copy();
  } else if (!mapping->map_by_runtime()) {
    queue.block_on([&] { mapping->queue_copy(); });
  }
  return mapping;
}

/// Null for an empty region.
std::unique_ptr<MappingState> map_image(const Queue& mapper, const Image& image,
                                        const Region& requested, MapAccess access, MapWait wait) {
  auto& queue = state_of(mapper);
  check_map(queue, access);
  const auto& state = queue.checked_state(image);
  const auto region = state.check_region(requested);
  const auto size = state.bytes_of(region.size);
  if (detail::is_empty(size)) {
    return nullptr;
  }
  std::unique_ptr<MappingState> mapping;
  if (state.shape().kind == ImageKind::image1d_buffer && state.pixels()) {
    const auto pixels = state.pixels().slice(state.bytes_of(region.origin)[0], size[0]);
    mapping = map_buffer(mapper, pixels, access, wait);
  } else {
    auto copy = std::make_unique<ImageMapping>(mapper, image, region, access);
    copy->queue_copy();
    if (wait == MapWait::block) {
      queue.finish();
    }
    mapping = std::move(copy);
  }
  mapping->layout = {.row_pitch = size[0], .slice_pitch = size[0] * size[1]};
  return mapping;
}

}  // namespace

Mapping Queue::map(const Buffer& buffer, MapAccess access) const {
  return Mapping{map_buffer(*this, buffer, access, MapWait::block)};
}

Mapping Queue::map_async(const Buffer& buffer, MapAccess access) const {
  return Mapping{map_buffer(*this, buffer, access, MapWait::return_at_once)};
}

Mapping Queue::map(const Image& image, const Region& region, MapAccess access) const {
  return Mapping{map_image(*this, image, region, access, MapWait::block)};
}

Mapping Queue::map_async(const Image& image, const Region& region, MapAccess access) const {
  return Mapping{map_image(*this, image, region, access, MapWait::return_at_once)};
}

void Queue::unmap_async(Mapping&& mapping) const {
  auto& queue = state_of(*this);
  queue.require_not_recording("an unmap");
  if (mapping.state_) {
    queue.device().require_same_device(state_of(mapping.state_->queue).device(), "mapping");
    const auto state = std::move(mapping.state_);
    state->queue_unmap(queue);
  }
}

Mapping::Mapping() = default;
Mapping::Mapping(std::unique_ptr<MappingState> state) : state_{std::move(state)} {}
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

Layout Mapping::layout() const {
  return state_ ? state_->layout : Layout{};
}

void Mapping::unmap() {
  if (const auto state = std::move(state_)) {
    auto& queue = state_of(state->queue);
    queue.run_and_finish([&] { state->queue_unmap(queue); });
  }
}

}  // namespace gpx
