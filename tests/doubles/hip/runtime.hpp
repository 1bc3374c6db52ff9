// A HIP runtime on the CPU, preloaded over AMD's. It keeps AMD's contract, and where that leaves a
// choice it takes the one that shows mistakes: nothing runs until something waits for it.
#pragma once

#include <hip/hip_runtime_api.h>

#include <algorithm>
#include <chrono>
#include <deque>
#include <functional>
#include <memory>
#include <vector>

#include <gpx/export.hpp>

namespace gpx::doubles {

/// Two, so that a missing hipSetDevice shows. The second has no images, like an MI300.
inline constexpr int device_count = 2;
inline constexpr int local_memory_bytes = 65536;

using Step = std::function<void()>;

struct Stream {
  int device = 0;
  int priority = 0;
  std::deque<Step> pending{};
  std::unique_ptr<std::vector<Step>> capture{};

  /// Returns false if there was nothing to run.
  bool run_one();
  void run_all();
};

/// The thread's.
int& current_device();
bool has_images(int device);

/// Throws `error` unless `condition` holds.
void require(bool condition, hipError_t error = hipErrorInvalidValue);

/// Runs a call's body under the runtime's lock, unless a fault is injected.
hipError_t answer(const char* call, const Step& body);

/// Refuses a stream that is destroyed, or not of the current device.
std::shared_ptr<Stream> stream_of(hipStream_t stream);
/// Adds to the stream's capture, if it has one.
void enqueue(hipStream_t stream, Step step);

/// Whether the bytes lie in one allocation of the current device.
bool is_device_memory(const void* start, std::size_t bytes);

/// Work uses what was freed: real hardware would fault, or go on with other data.
[[noreturn]] void die(const char* cause);

}  // namespace gpx::doubles
