#include "src/harness/worker/device_limits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <chrono>
#include <cmath>
#include <functional>

#include <gpx/gpx.hpp>

#include "kernels/cl/harness/limits.hpp"

namespace gpx::bench {
namespace {

constexpr std::size_t reads_of_item = 8;
constexpr std::size_t multiply_add_rounds = 512;
constexpr std::size_t multiply_add_chains = 8;
/// Twice the largest cache of a GPU, which is MI300's. AMD's runtimes do not report that level.
constexpr std::size_t beyond_any_cache = std::size_t{512} << 20;
constexpr std::size_t least_probe_bytes = std::size_t{256} << 10;

std::size_t lanes_on(const DeviceInfo& device) {
  return device.type == DeviceType::cpu ? 16 : 4;
}

Program build_limits(const Device& device) {
  return device.build(
      Source::from_text(kernels::cl_harness_limits, Language::opencl_c, "limits.cl"),
      {.options = fmt::format("-DREADS={} -DROUNDS={} -DREAL=float{}", reads_of_item,
                              multiply_add_rounds, lanes_on(device.info()))});
}

std::size_t largest_probe_on(const DeviceInfo& device) {
  return std::bit_floor(
      std::min({beyond_any_cache, device.max_buffer_size, device.global_memory / 8}));
}

Buffer create_zeros(const Device& device, const Queue& queue, std::size_t bytes) {
  auto buffer = device.create_buffer(bytes);
  queue.fill(buffer, 0U);
  queue.finish();
  return buffer;
}

void read_all(const Queue& queue, const Kernel& read, const Buffer& zeros) {
  queue.launch(read, {.global = zeros.size() / sizeof(float4) / reads_of_item}, zeros, zeros);
}

/// Seconds by the device's clock, for the best of a few tries.
double best_time_of(const Queue& queue, const std::function<void()>& work) {
  constexpr int tries = 4;
  double best = HUGE_VAL;
  for (int done = 0; done < tries; ++done) {
    const auto event = queue.submit(work);
    queue.finish();
    best = std::min(best, std::chrono::duration<double>{event.duration()}.count());
  }
  return std::max(best, 1e-9);
}

/// Grows the work until it is `largest`, or takes long enough, as it soon does on a slow device.
/// Returns the size that the last try did in a second.
double rate_when_large(std::size_t size, std::size_t largest,
                       const std::function<double(std::size_t)>& seconds_for) {
  constexpr double enough_seconds = 0.01;
  for (;; size = std::min(4 * size, largest)) {
    if (const auto seconds = seconds_for(size); seconds >= enough_seconds || size >= largest) {
      return static_cast<double>(size) / seconds;
    }
  }
}

}  // namespace

Peaks measure_peaks(const Device& device) {
  const auto program = build_limits(device);
  const auto queue = device.create_queue({.profiling = true});
  const auto copy = program.kernel("gpx_copy");
  const auto read = program.kernel("gpx_read");
  const auto multiply_add = program.kernel("gpx_multiply_add");

  const auto seconds_to_move = [&](std::size_t bytes) {
    const auto zeros = create_zeros(device, queue, bytes);
    const auto half = bytes / 2;
    const auto copy_half = [&] {
      queue.launch(copy, {.global = half / sizeof(float4)}, zeros.slice(half), zeros);
    };
    return std::min(best_time_of(queue, copy_half),
                    best_time_of(queue, [&] { read_all(queue, read, zeros); }));
  };
  const auto seeds = create_zeros(device, queue, least_probe_bytes);
  const auto seconds_to_compute = [&](std::size_t items) {
    return best_time_of(queue, [&] { queue.launch(multiply_add, {.global = items}, seeds, 0.5F); });
  };
  const auto flops_of_item =
      2 * multiply_add_rounds * multiply_add_chains * lanes_on(device.info());
  return {
      .bytes = rate_when_large(least_probe_bytes, largest_probe_on(device.info()), seconds_to_move),
      .flops = rate_when_large(64, std::size_t{1} << 26, seconds_to_compute) *
               static_cast<double>(flops_of_item)};
}

CacheEvictor::CacheEvictor(const Device& device)
    : read_{build_limits(device).kernel("gpx_read")},
      zeros_{create_zeros(device, device.create_queue(), largest_probe_on(device.info()))} {}

void CacheEvictor::evict(const Queue& queue) const {
  read_all(queue, read_, zeros_);
  queue.finish();
}

}  // namespace gpx::bench
