#pragma once

#include <map>
#include <mutex>

#include <gpx/device_info.hpp>

#include "backends/opencl/api.hpp"

namespace gpx::opencl {

/// What the objects of one open device need of it.
class Context {
 public:
  Context(Owned<cl_context> handle, cl_device_id device);

  [[nodiscard]] cl_context handle() const { return handle_.get(); }
  [[nodiscard]] cl_device_id device() const { return device_; }
  [[nodiscard]] const DeviceInfo& info() const { return info_; }
  /// For set-up that must not wait behind the user's work.
  [[nodiscard]] cl_command_queue service_queue() const { return service_queue_.get(); }
  /// Made on first use, from the bits of a `sampler_t`.
  [[nodiscard]] cl_sampler sampler(std::size_t bits) const;

 private:
  Owned<cl_context> handle_;
  cl_device_id device_;
  DeviceInfo info_;
  Owned<cl_command_queue> service_queue_;
  mutable std::mutex mutex_;
  mutable std::map<std::size_t, Owned<cl_sampler>> samplers_;
};

Owned<cl_context> create_context(cl_device_id device);

}  // namespace gpx::opencl
