#include "src/runtime/fast_paths/staging.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include <gpx/device.hpp>

#include "src/base/parallel.hpp"
#include "src/runtime/queue/queue_state.hpp"

namespace gpx::detail {
namespace {

/// With smaller chunks, threads wait for each other inside HIP; larger ones leave the cache.
constexpr std::size_t chunk_bytes = std::size_t{2} << 20;
constexpr std::size_t max_lanes = 8;

}  // namespace

/// A lane has two slots, so that one is on the bus while the other is copied.
struct Staging::Lane {
  std::size_t begin;
  std::size_t end;
  HostBuffer pinned;

  [[nodiscard]] static std::size_t side_of(std::size_t at) { return at / chunk_bytes % 2; }
  [[nodiscard]] HostBuffer slot_for(std::size_t at) const {
    return pinned.slice(side_of(at) * chunk_bytes, std::min(chunk_bytes, end - at));
  }
};

Refusal Staging::run(const Queue& queue, std::size_t bytes,
                     const std::function<void(const Lane&)>& move) {
  const std::unique_lock lock{mutex_, std::try_to_lock};
  if (!lock) {
    return "another thread is using the pinned buffers";
  }
  static const auto lanes = std::min(base::host_threads(), max_lanes);
  if (!pinned_) {
    try {
      pinned_ = Access::wrap<Device>(state_of(queue).shared_device())
                    .create_host_buffer(lanes * 2 * chunk_bytes);
    } catch (const OutOfMemory&) {
      return "there is no memory for the pinned buffers";
    }
  }
  // An enclosing `submit` sees only this thread's commands, so a marker before and one after give
  // it the span.
  queue.marker();
  const auto chunks = (bytes + chunk_bytes - 1) / chunk_bytes;
  try {
    base::parallel_for(lanes, 1, [&](std::size_t first, std::size_t end) {
      move({chunks * first / lanes * chunk_bytes,
            std::min(chunks * end / lanes * chunk_bytes, bytes),
            pinned_.slice(first * 2 * chunk_bytes, 2 * chunk_bytes)});
    });
    queue.marker();
    queue.finish();
  } catch (...) {
    // Give up the pinned memory, since queued transfers may still use it.
    pinned_ = {};
    throw;
  }
  state_of(queue).paths().note("gpx's pinned buffers");
  return nullptr;
}

Refusal Staging::write(const Queue& queue, const Buffer& to, std::span<const std::byte> from) {
  return run(queue, from.size(), [&](const Lane& lane) {
    std::array<Event, 2> sent;
    for (auto at = lane.begin; at < lane.end; at += chunk_bytes) {
      auto& event = sent.at(Lane::side_of(at));
      if (event) {
        event.wait();
      }
      const auto slot = lane.slot_for(at);
      std::memcpy(slot.bytes().data(), &from[at], slot.size());
      event = queue.submit([&] { queue.write_async(to.slice(at, slot.size()), slot); });
    }
  });
}

Refusal Staging::read(const Queue& queue, const Buffer& from, std::span<std::byte> to) {
  return run(queue, to.size(), [&](const Lane& lane) {
    const auto request = [&](std::size_t at) {
      return at >= lane.end ? Event{} : queue.submit([&] {
        const auto slot = lane.slot_for(at);
        queue.read_async(from.slice(at, slot.size()), slot);
      });
    };
    auto next = request(lane.begin);
    for (auto at = lane.begin; at < lane.end; at += chunk_bytes) {
      std::exchange(next, request(at + chunk_bytes)).wait();
      const auto slot = lane.slot_for(at);
      std::memcpy(&to[at], slot.bytes().data(), slot.size());
    }
  });
}

}  // namespace gpx::detail
