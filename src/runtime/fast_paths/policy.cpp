#include "src/runtime/fast_paths/policy.hpp"

namespace gpx::detail {
namespace {

constexpr std::size_t mebibyte = std::size_t{1} << 20;

/// Smaller fills take the time of a launch either way, so they are not worth a build.
constexpr std::size_t min_opencl_fill_bytes = mebibyte / 4;

bool choose(const QueueState& queue, bool is_faster) {
  const auto choice = queue.options().fast_paths;
  return choice == FastPaths::always || (choice == FastPaths::measured && is_faster);
}

/// The thresholds were measured on NVIDIA. AMD's runtimes fill with general kernels of their own.
bool has_tuned_fills(const QueueState& queue) {
  const auto& device = queue.device().info();
  return is_nvidia(device) || device.architecture.starts_with("gfx");
}

}  // namespace

bool is_hip(const QueueState& queue) {
  return queue.device().info().languages.front() == Language::hip;
}

bool is_nvidia(const DeviceInfo& device) {
  return device.architecture.starts_with("sm_");
}

bool fills_buffer_by_kernel(const QueueState& queue, std::size_t bytes, std::size_t pattern_bytes) {
  // HIP's memsets already run at the memory's limit.
  const bool is_faster =
      is_hip(queue) ? pattern_bytes > widest_hip_memset : bytes >= min_opencl_fill_bytes;
  return choose(queue, is_faster && has_tuned_fills(queue));
}

bool fills_image_by_kernel(const QueueState& queue, std::size_t bytes) {
  // HIP has no image fill, and the copies that stand in for one are slower at every size.
  return choose(queue, (is_hip(queue) || bytes >= min_opencl_fill_bytes) && has_tuned_fills(queue));
}

bool stages_transfer(const QueueState& queue, std::size_t bytes) {
  // For smaller transfers, starting the threads can cost more than they save. AMD's runtimes pin
  // the caller's own memory, and so copy nothing.
  return choose(queue, bytes >= 16 * mebibyte && is_nvidia(queue.device().info()));
}

}  // namespace gpx::detail
