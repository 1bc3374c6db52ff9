#pragma once

#include <hip/hip_runtime_api.h>

#include <gpx/native/raw.hpp>

/// For mixing gpx with HIP code and libraries. A handle that gpx gives out is valid as long as the
/// gpx object. What gpx adopts stays yours: destroy it after the gpx object and its work are gone.
/// Any gpx call may change the thread's current device.
namespace gpx::native::hip {

/// The device's ordinal, for `hipSetDevice`.
inline int handle_of(const Device& device) {
  return detail::raw_of("hip", device).ordinal;
}

/// The device pointer. For a slice, it points at the slice's first byte.
inline void* handle_of(const Buffer& buffer) {
  return detail::raw_of("hip", buffer);
}

/// A stream that gpx created does not synchronise with the null stream.
inline hipStream_t handle_of(const Queue& queue) {
  return static_cast<hipStream_t>(detail::raw_of("hip", queue));
}

/// The array's elements are the pixels' bits, as unsigned words. Throws Unsupported for an emulated
/// image, and for one over a buffer.
inline hipArray_t handle_of(const Image& image) {
  return static_cast<hipArray_t>(detail::raw_of("hip", image));
}

inline hipModule_t handle_of(const Program& program) {
  return static_cast<hipModule_t>(detail::raw_of("hip", program));
}

inline hipFunction_t handle_of(const Kernel& kernel) {
  return static_cast<hipFunction_t>(detail::raw_of("hip", kernel));
}

inline hipEvent_t handle_of(const Event& event) {
  return static_cast<hipEvent_t>(detail::raw_of("hip", event));
}

inline Device adopt_device(int ordinal, const DeviceOptions& options = {}) {
  return detail::adopt_device("hip", {.ordinal = ordinal}, options);
}

inline Buffer adopt_buffer(const Device& device, void* memory, std::size_t bytes) {
  return detail::adopt_buffer("hip", device, memory, bytes);
}

inline Queue adopt_queue(const Device& device, hipStream_t stream) {
  return detail::adopt_queue("hip", device, stream);
}

/// The event must have been recorded. `Event::times` is not available for it.
inline Event adopt_event(const Device& device, hipEvent_t event) {
  return detail::adopt_event("hip", device, event);
}

}  // namespace gpx::native::hip
