#include "src/runtime/fast_paths/staging.hpp"

#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

#include <gpx/device.hpp>

#include "src/base/parallel.hpp"
#include "src/base/uncached_copy.hpp"
#include "src/runtime/fast_paths/copy_threads.hpp"
#include "src/runtime/queue/queue_state.hpp"

namespace gpx::detail {
namespace {

/// In a smaller ring, the GPU's writes meet lines that the cores' caches still hold, and slow down.
constexpr std::size_t ring_bytes = std::size_t{32} << 20;
/// How many chunks the calling thread stays ahead of the one that it waits for, so that neither the
/// bus nor the copying threads run out of work.
constexpr std::size_t lead = 2;

/// A thread takes as long to start as to copy about a tenth of its share.
std::size_t threads_for(std::size_t bytes, std::size_t most) {
  constexpr std::size_t least_share = std::size_t{5} << 19;
  static const auto spare = base::host_threads() - 1;
  return std::max<std::size_t>(std::min({bytes / least_share, spare, most}), 1);
}

}  // namespace

/// A transfer's chunks, which take turns in the pinned memory.
struct Staging::Ring {
  HostBuffer pinned;
  std::size_t bytes;
  /// The bus is idle during the first or last chunk's copy, so a small transfer has small ones.
  std::size_t chunk_bytes =
      std::clamp(std::bit_floor(bytes / 16), std::size_t{1} << 20, std::size_t{4} << 20);

  [[nodiscard]] std::size_t chunks() const { return (bytes + chunk_bytes - 1) / chunk_bytes; }
  [[nodiscard]] std::size_t slots() const { return ring_bytes / chunk_bytes; }
  [[nodiscard]] HostBuffer slot_of(std::size_t chunk) const {
    const auto at = chunk * chunk_bytes;
    return pinned.slice(at % ring_bytes, std::min(chunk_bytes, bytes - at));
  }
  [[nodiscard]] std::span<std::byte> staged(std::size_t at, std::size_t size) const {
    return pinned.bytes().subspan(at % ring_bytes, size);
  }
};

Refusal Staging::run(const Queue& queue, std::size_t bytes,
                     const std::function<void(const Ring&)>& move) {
  const std::unique_lock lock{mutex_, std::try_to_lock};
  if (!lock) {
    return "another thread is using the pinned buffers";
  }
  if (!pinned_) {
    try {
      pinned_ =
          Access::wrap<Device>(state_of(queue).shared_device()).create_host_buffer(ring_bytes);
    } catch (const OutOfMemory&) {
      return "there is no memory for the pinned buffers";
    }
  }
  try {
    move({pinned_, bytes});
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
  constexpr std::size_t most_threads = 15;
  return run(queue, from.size(), [&](const Ring& ring) {
    CopyThreads threads{ring.bytes, ring.chunk_bytes, [&](std::size_t at, std::size_t size) {
                          base::copy_uncached(from.subspan(at, size), ring.staged(at, size));
                        }};
    threads.allow(ring.slots());
    threads.start(threads_for(ring.bytes, most_threads));
    std::vector<Event> sent;
    for (std::size_t chunk = 0; chunk < ring.chunks(); ++chunk) {
      threads.wait_for(chunk);
      sent.push_back(queue.submit(
          [&] { queue.write_async(to.slice(chunk * ring.chunk_bytes), ring.slot_of(chunk)); }));
      queue.flush();
      if (chunk >= lead && chunk - lead + ring.slots() < ring.chunks()) {
        std::exchange(sent[chunk - lead], {}).wait();
        threads.allow(chunk - lead + ring.slots() + 1);
      }
    }
  });
}

Refusal Staging::read(const Queue& queue, const Buffer& from, std::span<std::byte> to) {
  // They read what the bus has just left in the shared cache, so fewer keep up with it.
  constexpr std::size_t most_threads = 10;
  return run(queue, to.size(), [&](const Ring& ring) {
    std::vector<Event> received;
    const auto request_next = [&] {
      const auto chunk = received.size();
      received.push_back(queue.submit(
          [&] { queue.read_async(from.slice(chunk * ring.chunk_bytes), ring.slot_of(chunk)); }));
      queue.flush();
    };
    while (received.size() < std::min(ring.slots(), ring.chunks())) {
      request_next();
    }
    CopyThreads threads{ring.bytes, ring.chunk_bytes, [&](std::size_t at, std::size_t size) {
                          base::copy_uncached(ring.staged(at, size), to.subspan(at, size));
                        }};
    threads.start(threads_for(ring.bytes, most_threads));
    for (std::size_t chunk = 0; chunk < ring.chunks() + lead; ++chunk) {
      if (chunk < ring.chunks()) {
        std::exchange(received[chunk], {}).wait();
        threads.allow(chunk + 1);
      }
      if (chunk >= lead) {
        threads.wait_for(chunk - lead);
        if (received.size() < ring.chunks()) {
          request_next();
        }
      }
    }
  });
}

}  // namespace gpx::detail
