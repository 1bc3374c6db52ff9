#pragma once

#include <optional>
#include <string>

namespace gpx {

/// `CL_QUEUE_PRIORITY_KHR`, or a HIP stream's priority.
enum class Priority { high, medium, low };
/// `CL_QUEUE_THROTTLE_KHR`. `high` is full speed, and `low` saves the most power.
enum class Throttle { high, medium, low };

/// When gpx fills with a kernel of its own, and moves large blocks of ordinary host memory through
/// pinned buffers, instead of making the runtime's one call.
enum class FastPaths {
  measured,  ///< Where that was measured to be faster. AMD GPUs fill as NVIDIA's do.
  never,
  always,  ///< Wherever it can, to measure it on another device.
};

/// How gpx did a fill or a transfer, in words for a person to read.
struct PathTaken {
  std::string name{};
  /// Why a fast path that the queue's options call for was not taken. Otherwise empty.
  std::string fallback_reason{};
};

struct QueueOptions {
  /// Lets events report device times (`CL_QUEUE_PROFILING_ENABLE`).
  bool profiling = false;
  /// A hint that the runtime lacks is left out; see `Queue::applied_hints`.
  std::optional<Priority> priority{};
  std::optional<Throttle> throttle{};
  /// Throw Unsupported instead of leaving a hint out.
  bool strict_hints = false;
  FastPaths fast_paths = FastPaths::measured;
};

struct QueueHints {
  std::optional<Priority> priority{};
  std::optional<Throttle> throttle{};

  bool operator==(const QueueHints&) const = default;
};

}  // namespace gpx
