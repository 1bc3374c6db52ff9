#pragma once

#include <cstddef>

#include "src/runtime/queue/queue_state.hpp"

/// Which work takes a fast path. docs/performance.md has the measurements.
namespace gpx::detail {

inline constexpr std::size_t widest_hip_memset = 4;

bool is_hip(const QueueState& queue);
bool is_nvidia(const DeviceInfo& device);

bool fills_buffer_by_kernel(const QueueState& queue, std::size_t bytes, std::size_t pattern_bytes);
bool fills_image_by_kernel(const QueueState& queue, std::size_t bytes);
bool stages_transfer(const QueueState& queue, std::size_t bytes);

}  // namespace gpx::detail
