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
  std::chrono::steady_clock::time_point anchored_at_;
};

}  // namespace gpx::hip
