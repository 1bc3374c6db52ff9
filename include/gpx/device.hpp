#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <gpx/buffer.hpp>
#include <gpx/bundle.hpp>
#include <gpx/compiled_unit.hpp>
#include <gpx/counters.hpp>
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

struct DeviceOptions {
  /// Keep images in plain memory even if the device has image hardware. `GPX_EMULATE_IMAGES=1`
  /// does the same.
  bool emulate_images = false;
};

/// An open device (`cl_device_id` and its `cl_context`). What it creates works with it alone, and
/// keeps it open. Every handle may be used from several threads at once.
class GPX_API Device : public detail::Handle<detail::DeviceState> {
 public:
  [[nodiscard]] const DeviceInfo& info() const&;
  /// Returns a copy, since a temporary may be the last handle, and a reference would dangle.
  [[nodiscard]] DeviceInfo info() const&& { return info(); }

  /// `clCreateCommandQueue`.
  [[nodiscard]] Queue create_queue(const QueueOptions& options = {}) const;

  /// `clCreateBuffer`. The contents are undefined.
  [[nodiscard]] Buffer create_buffer(std::size_t bytes, const BufferOptions& options = {}) const;

  /// A buffer that starts as a copy of `values` (`CL_MEM_COPY_HOST_PTR`).
  template <HostData T>
  [[nodiscard]] Buffer create_buffer(const T& values, const BufferOptions& options = {}) const {
    return create_buffer_from(detail::bytes_of(values), options);
  }

  /// A buffer over the caller's memory (`CL_MEM_USE_HOST_PTR`), which must outlive it. The device
  /// may work on a copy, so touch `values` only while the buffer is mapped, or after its last
  /// handle is gone. Releasing that handle waits for the device's queued work.
  template <BorrowedData T>
  [[nodiscard]] Buffer borrow_buffer(T&& values, const BufferOptions& options = {}) const {
    return borrow_bytes(detail::writable_bytes_of(values), options);
  }

  /// The contents are undefined.
  [[nodiscard]] HostBuffer create_host_buffer(std::size_t bytes) const;

  /// `clCreateImage`, of `width`, `{width, height}` or `{width, height, depth}`. The contents are
  /// undefined.
  [[nodiscard]] Image create_image(const Range& size, const ImageFormat& format) const;

  /// An image that starts as a copy of `pixels`, whose rows have no gaps.
  template <HostData T>
  [[nodiscard]] Image create_image(const Range& size, const ImageFormat& format,
                                   const T& pixels) const {
    return create_image_from(size, format, detail::bytes_of(pixels));
  }

  /// The same two for any kind but `image1d_buffer`. An array's size is `{width, layers}` or
  /// `{width, height, layers}`.
  [[nodiscard]] Image create_image(ImageKind kind, const Range& size,
                                   const ImageFormat& format) const;
  template <HostData T>
  [[nodiscard]] Image create_image(ImageKind kind, const Range& size, const ImageFormat& format,
                                   const T& pixels) const {
    return create_image_from(kind, size, format, detail::bytes_of(pixels));
  }

  /// An `image1d_buffer` whose pixels are the bytes of `buffer`: a write to either changes both.
  /// A slice must start where one that a kernel takes may.
  [[nodiscard]] Image create_image_over(const Buffer& buffer, const ImageFormat& format) const;

  /// `clGetSupportedImageFormats`, for images of 1, 2 or 3 dimensions, or of any kind.
  [[nodiscard]] std::vector<ImageFormat> image_formats(std::size_t dimensions = 2) const;
  [[nodiscard]] std::vector<ImageFormat> image_formats(ImageKind kind) const;
  /// The most that each of an image's sizes may be.
  [[nodiscard]] Range max_image_size(ImageKind kind) const;
  /// Whether images lie in plain memory, for lack of image hardware or by DeviceOptions.
  [[nodiscard]] bool emulates_images() const;

  /// `clBuildProgram`, or the result of an earlier one from the cache on disk. Throws BuildError
  /// with the compiler's log.
  [[nodiscard]] Program build(const Source& source, const BuildOptions& options = {}) const;
  /// `clCreateProgramWithBinary`. Throws Unsupported if the bundle has nothing for this device.
  [[nodiscard]] Program load(const Bundle& bundle) const;
  /// `clCompileProgram`, for OpenCL C. Throws BuildError. Neither this nor `link` uses the cache.
  [[nodiscard]] CompiledUnit compile(const Source& source, const BuildOptions& options = {}) const;
  /// `clLinkProgram`. Throws BuildError if a function is defined twice, or not at all.
  [[nodiscard]] Program link(const std::vector<CompiledUnit>& units,
                             const std::string& options = {}) const;

  /// What `Queue::count` can read, the portable names first. Throws Unsupported, with the reason,
  /// if the device has none. Listing starts no counter, so `count` may still find the driver
  /// lacking.
  [[nodiscard]] std::vector<CounterInfo> counters() const;

 private:
  [[nodiscard]] Buffer create_buffer_from(std::span<const std::byte> bytes,
                                          const BufferOptions& options) const;
  [[nodiscard]] Buffer borrow_bytes(std::span<std::byte> bytes, const BufferOptions& options) const;
  [[nodiscard]] Image create_image_from(const Range& size, const ImageFormat& format,
                                        std::span<const std::byte> pixels) const;
  [[nodiscard]] Image create_image_from(ImageKind kind, const Range& size,
                                        const ImageFormat& format,
                                        std::span<const std::byte> pixels) const;
};

}  // namespace gpx
