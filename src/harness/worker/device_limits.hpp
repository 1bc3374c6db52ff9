#pragma once

#include <gpx/device.hpp>

#include "src/harness/worker/worker.hpp"

namespace gpx::bench {

/// The best rates of kernels that do nothing else: copying or reading, and multiply-adds of floats.
Peaks measure_peaks(const Device& device);

/// Pushes a job's data out of a device's caches, by reading more than they hold.
class CacheEvictor {
 public:
  explicit CacheEvictor(const Device& device);

  /// Waits for its end.
  void evict(const Queue& queue) const;

 private:
  Kernel read_;
  Buffer zeros_;
};

}  // namespace gpx::bench
