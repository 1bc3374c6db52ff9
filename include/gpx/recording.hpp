#pragma once

#include <gpx/export.hpp>
#include <gpx/handle.hpp>

namespace gpx {
namespace detail {
struct RecordingState;
}

/// Commands from `Queue::record`. It keeps their arguments, and the resources that they use.
class GPX_API Recording : public detail::Handle<detail::RecordingState> {
 public:
  /// Whether the runtime holds the commands (a HIP graph). If not, a replay queues them one by one.
  [[nodiscard]] bool is_native() const;
};

}  // namespace gpx
