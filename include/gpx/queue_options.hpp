#pragma once

#include <optional>

namespace gpx {

/// `CL_QUEUE_PRIORITY_KHR`, or a HIP stream's priority.
enum class Priority { high, medium, low };
/// `CL_QUEUE_THROTTLE_KHR`. `high` is full speed, and `low` saves the most power.
enum class Throttle { high, medium, low };

struct QueueOptions {
  /// Lets events report device times (`CL_QUEUE_PROFILING_ENABLE`).
  bool profiling = false;
  /// A hint that the runtime lacks is left out; see `Queue::applied_hints`.
  std::optional<Priority> priority{};
  std::optional<Throttle> throttle{};
  /// Throw Unsupported instead of leaving a hint out.
  bool strict = false;
};

struct QueueHints {
  std::optional<Priority> priority{};
  std::optional<Throttle> throttle{};

  bool operator==(const QueueHints&) const = default;
};

}  // namespace gpx
