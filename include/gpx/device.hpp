#pragma once

#include <cstddef>
#include <span>

#include <gpx/buffer.hpp>
#include <gpx/device_info.hpp>
#include <gpx/export.hpp>
#include <gpx/handle.hpp>
#include <gpx/host_buffer.hpp>
#include <gpx/host_data.hpp>
#include <gpx/program.hpp>
#include <gpx/queue.hpp>
#include <gpx/source.hpp>

namespace gpx {
namespace detail {
class DeviceState;
}

/// An open device (`cl_device_id` and its `cl_context`). What it creates works with it alone, and
/// keeps it open. Every handle may be used from several threads at once.
class GPX_API Device : public detail::Handle<detail::DeviceState> {
 public:
  [[nodiscard]] const DeviceInfo& info() const;

  /// `clCreateCommandQueue`.
  [[nodiscard]] Queue create_queue(const QueueOptions& options = {}) const;

  /// `clCreateBuffer`. The contents are undefined.
  [[nodiscard]] Buffer create_buffer(std::size_t bytes) const;

  /// A buffer that starts as a copy of `values` (`CL_MEM_COPY_HOST_PTR`).
  template <HostData T>
  [[nodiscard]] Buffer create_buffer(const T& values) const {
    return create_buffer_from(detail::bytes_of(values));
  }

  /// The contents are undefined.
  [[nodiscard]] HostBuffer create_host_buffer(std::size_t bytes) const;

  /// `clBuildProgram`. Throws BuildError with the compiler's log.
  [[nodiscard]] Program build(const Source& source, const BuildOptions& options = {}) const;

 private:
  [[nodiscard]] Buffer create_buffer_from(std::span<const std::byte> bytes) const;
};

}  // namespace gpx
