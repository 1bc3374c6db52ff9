#pragma once

#include <CL/cl.h>

#include <gpx/native/raw.hpp>

/// For porting a program one piece at a time. A handle that gpx gives out is valid as long as the
/// gpx object; retain it to keep it longer. gpx retains what it adopts, so release yours as before.
namespace gpx::native::opencl {

inline cl_context context_of(const Device& device) {
  return static_cast<cl_context>(detail::raw_of("opencl", device).context);
}

inline cl_device_id handle_of(const Device& device) {
  return static_cast<cl_device_id>(detail::raw_of("opencl", device).device);
}

inline cl_command_queue handle_of(const Queue& queue) {
  return static_cast<cl_command_queue>(detail::raw_of("opencl", queue));
}

/// For a slice, a sub-buffer.
inline cl_mem handle_of(const Buffer& buffer) {
  return static_cast<cl_mem>(detail::raw_of("opencl", buffer));
}

/// Throws Unsupported for an emulated image.
inline cl_mem handle_of(const Image& image) {
  return static_cast<cl_mem>(detail::raw_of("opencl", image));
}

inline cl_program handle_of(const Program& program) {
  return static_cast<cl_program>(detail::raw_of("opencl", program));
}

/// A launch through gpx overwrites any arguments that you set.
inline cl_kernel handle_of(const Kernel& kernel) {
  return static_cast<cl_kernel>(detail::raw_of("opencl", kernel));
}

/// The `cl_event` of the last command that the event spans.
inline cl_event handle_of(const Event& event) {
  return static_cast<cl_event>(detail::raw_of("opencl", event));
}

inline Device adopt_device(cl_context context, cl_device_id device,
                           const DeviceOptions& options = {}) {
  return detail::adopt_device("opencl", {.context = context, .device = device}, options);
}

/// The queue must be in order.
inline Queue adopt_queue(const Device& device, cl_command_queue queue) {
  return detail::adopt_queue("opencl", device, queue);
}

/// `memory` must not be a sub-buffer: adopt the whole buffer, and slice it.
inline Buffer adopt_buffer(const Device& device, cl_mem memory) {
  return detail::adopt_buffer("opencl", device, memory, 0);
}

inline Image adopt_image(const Device& device, cl_mem image) {
  return detail::adopt_image("opencl", device, image);
}

/// The program must be built. With `-cl-kernel-arg-info`, launches check their arguments' types
/// too.
inline Program adopt_program(const Device& device, cl_program program) {
  return detail::adopt_program("opencl", device, program);
}

/// Flushes the event's queue.
inline Event adopt_event(const Device& device, cl_event event) {
  return detail::adopt_event("opencl", device, event);
}

}  // namespace gpx::native::opencl
