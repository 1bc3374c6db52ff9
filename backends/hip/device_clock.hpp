#pragma once

#include <chrono>
#include <memory>
#include <mutex>

#include "backends/hip/api.hpp"

namespace gpx::hip {

/// An event that has ended, and its time on the device's clock.
struct Anchor {
  Owned<hipEvent_t> event;
  std::chrono::nanoseconds time;
  /// When the host saw the event end, which ties the host's clock to the device's.
  std::chrono::steady_clock::time_point seen_at;

  /// The present on the device's clock. It lags by the time that the host took to see the event.
  [[nodiscard]] std::chrono::nanoseconds time_now() const {
    return time + (std::chrono::steady_clock::now() - seen_at);
  }
};

/// HIP gives only the time between two events, as a float, which would be 0.1 ms coarse after half
/// an hour. This clock keeps those times short by setting a new anchor when the last is old.
class DeviceClock {
 public:
  DeviceClock(int device, hipStream_t idle_stream) : device_{device}, stream_{idle_stream} {}

  std::shared_ptr<const Anchor> recent_anchor();

 private:
  int device_;
  hipStream_t stream_;
  std::mutex mutex_;
  std::shared_ptr<const Anchor> anchor_;
};

}  // namespace gpx::hip
