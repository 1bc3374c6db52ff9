#include <fmt/format.h>

#include <bit>

#include <gpx/queue.hpp>

#include "src/runtime/fast_paths/resources.hpp"
#include "src/runtime/launch/binding.hpp"
#include "src/runtime/launch/grid.hpp"
#include "src/runtime/launch/staged_images.hpp"
#include "src/runtime/memory/buffer_state.hpp"
#include "src/runtime/queue/queue_state.hpp"

namespace gpx {
namespace {

using backend::Commands;
using detail::QueueState;

constexpr std::size_t max_pattern_bytes = 128;

void queue_write(QueueState& queue, const Buffer& to, std::span<const std::byte> from) {
  const auto& buffer = queue.use(to);
  detail::check_within("a write", 0, from.size(), buffer.size());
  if (!from.empty()) {
    queue.issue([&](Commands& commands) { commands.write(buffer.address(), from); });
  }
}

void queue_read(QueueState& queue, const Buffer& from, std::span<std::byte> to) {
  const auto& buffer = queue.use(from);
  detail::check_within("a read", 0, to.size(), buffer.size());
  if (!to.empty()) {
    queue.issue([&](Commands& commands) { commands.read(buffer.address(), to); });
  }
}

/// Checks a blocking transfer before any fast path starts, so that a refused one has moved nothing.
backend::BufferAddress begin_blocking(QueueState& queue, const char* what, const Buffer& buffer,
                                      std::size_t bytes) {
  queue.require_not_recording("a blocking transfer");
  const auto& state = queue.use(buffer);
  detail::check_within(what, 0, bytes, state.size());
  return bytes != 0 ? state.address() : backend::BufferAddress{};
}

/// Calls `stage` if the transfer calls for that, and returns whether the transfer is done.
template <class Stage>
bool try_staging(QueueState& queue, std::size_t bytes, const Stage& stage) {
  detail::Refusal refusal = nullptr;
  if (bytes != 0 && detail::stages_transfer(queue, bytes)) {
    refusal = stage(queue.fast_paths().staging);
    if (refusal == nullptr) {
      return true;
    }
  }
  queue.paths().note("the runtime's transfer", refusal);
  return false;
}

}  // namespace

void detail::fill_bytes(QueueState& queue, const BufferState& buffer,
                        std::span<const std::byte> pattern) {
  Refusal refusal = nullptr;
  if (fills_buffer_by_kernel(queue, buffer.size(), pattern.size())) {
    refusal = queue.fast_paths().fill_kernels.fill(queue, buffer, pattern);
    if (refusal == nullptr) {
      return;
    }
  }
  queue.paths().note(pattern.size() > widest_hip_memset && is_hip(queue)
                         ? "memsets, and copies that repeat them"
                         : "the runtime's buffer fill",
                     refusal);
  if (buffer.size() != 0) {
    queue.issue(
        [&](Commands& commands) { commands.fill(buffer.address(), buffer.size(), pattern); });
  }
}

QueueHints Queue::applied_hints() const {
  const auto& options = state_of(*this).options();
  return {options.priority, options.throttle};
}

PathTaken Queue::last_path() const {
  return state_of(*this).paths().last();
}

void Queue::launch_with(const Kernel& kernel, const Grid& grid,
                        std::span<const detail::Argument> arguments) const {
  auto& queue = state_of(*this);
  const auto& function = queue.use(kernel);
  std::array<backend::Argument, backend::max_arguments> storage;  // NOLINT(*-member-init)
  const auto bound = bind_arguments(queue, function, arguments, storage);
  auto launch = detail::resolve_grid(queue.device().info(), function.description.info, grid);
  launch.kernel = &function.kernel.object();
  launch.arguments = bound;
  if (!detail::is_empty(launch.global)) {
    if (detail::Variants::may_apply_to(function.description)) {
      launch.kernel =
          &function.program->variants.choose(function, launch, arguments, queue.paths());
    }
    queue.issue([&](Commands& commands) {
      if (function.description.emulates_images && queue.device().emulates_images()) {
        detail::launch_with_staged_images(commands, launch, arguments);
      } else {
        commands.launch(launch);
      }
    });
  }
}

void Queue::write_bytes(const Buffer& to, std::span<const std::byte> from) const {
  auto& queue = state_of(*this);
  const auto address = begin_blocking(queue, "a write", to, from.size());
  const auto at_once = [&](backend::Queue& runtime) { runtime.write_and_wait(address, from); };
  const auto staged = [&](detail::Staging& staging) { return staging.write(*this, to, from); };
  const bool is_done = try_staging(queue, from.size(), staged) ||
                       (!from.empty() && queue.block_directly_on(at_once));
  if (!is_done) {
    queue.block_on([&] { queue_write(queue, to, from); });
  }
}

void Queue::read_bytes(const Buffer& from, std::span<std::byte> to) const {
  auto& queue = state_of(*this);
  const auto address = begin_blocking(queue, "a read", from, to.size());
  const auto at_once = [&](backend::Queue& runtime) { runtime.read_and_wait(address, to); };
  const auto staged = [&](detail::Staging& staging) { return staging.read(*this, from, to); };
  const bool is_done =
      try_staging(queue, to.size(), staged) || (!to.empty() && queue.block_directly_on(at_once));
  if (!is_done) {
    queue.block_on([&] { queue_read(queue, from, to); });
  }
}

void Queue::write_async(const Buffer& to, const HostBuffer& from) const {
  auto& queue = state_of(*this);
  queue_write(queue, to, queue.use(from).bytes);
}

void Queue::read_async(const Buffer& from, const HostBuffer& to) const {
  auto& queue = state_of(*this);
  queue_read(queue, from, queue.use(to).bytes);
}

void Queue::start_write(const Buffer& to, std::span<const std::byte> from) const {
  queue_write(state_of(*this), to, from);
}

void Queue::start_read(const Buffer& from, std::span<std::byte> to) const {
  queue_read(state_of(*this), from, to);
}

void Queue::copy(const Buffer& from, const Buffer& to) const {
  auto& queue = state_of(*this);
  const auto& source = queue.use(from);
  const auto& target = queue.use(to);
  const auto bytes = source.size();
  detail::check_within("a copy", 0, bytes, target.size());
  if (source.allocation() == target.allocation() && source.offset() < target.offset() + bytes &&
      target.offset() < source.offset() + bytes) {
    throw InvalidArgument{
        fmt::format("a copy of {} bytes from offset {} to offset {} overlaps itself", bytes,
                    source.offset(), target.offset())};
  }
  if (bytes != 0) {
    queue.issue(
        [&](Commands& commands) { commands.copy(source.address(), target.address(), bytes); });
  }
}

void Queue::fill_bytes(const Buffer& buffer, std::span<const std::byte> pattern) const {
  auto& queue = state_of(*this);
  const auto& target = queue.use(buffer);
  if (!std::has_single_bit(pattern.size()) || pattern.size() > max_pattern_bytes) {
    throw InvalidArgument{
        fmt::format("a fill pattern has {} bytes, but must have 1, 2, 4, 8, 16, 32, 64 or 128",
                    pattern.size())};
  }
  if (((target.offset() | target.size()) & (pattern.size() - 1)) != 0) {
    throw InvalidArgument{
        fmt::format("a fill of {} bytes at offset {} is not in whole patterns of {} bytes",
                    target.size(), target.offset(), pattern.size())};
  }
  detail::fill_bytes(queue, target, pattern);
}

Recording Queue::record_commands(const std::function<void()>& commands) const {
  return hold_state_of(*this)->record(commands);
}

void Queue::replay(const Recording& recording) const {
  state_of(*this).replay(recording);
}

bool Recording::is_native() const {
  return state_of(*this).native.has_value();
}

Event Queue::submit_commands(const WaitList& wait_list,
                             const std::function<void()>& commands) const {
  return hold_state_of(*this)->submit(wait_list, commands);
}

Event Queue::marker(const WaitList& wait_list) const {
  return submit(wait_list, [] {});
}

void Queue::flush() const {
  state_of(*this).backend().flush();
}

void Queue::finish() const {
  state_of(*this).finish();
}

}  // namespace gpx
