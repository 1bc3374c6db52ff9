#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include <gpx/argument.hpp>
#include <gpx/arguments.hpp>
#include <gpx/buffer.hpp>
#include <gpx/counters.hpp>
#include <gpx/event.hpp>
#include <gpx/export.hpp>
#include <gpx/handle.hpp>
#include <gpx/host_buffer.hpp>
#include <gpx/host_data.hpp>
#include <gpx/image.hpp>
#include <gpx/kernel.hpp>
#include <gpx/mapping.hpp>
#include <gpx/queue_options.hpp>
#include <gpx/range.hpp>
#include <gpx/recording.hpp>
#include <gpx/region.hpp>

namespace gpx {
namespace detail {
class QueueState;
}

/// An in-order queue (`cl_command_queue`, `hipStream_t`).
///
/// `read`, `write`, `map`, `count` and `finish` block, and a first `fill` may build a kernel; all
/// else returns at once. No command makes an event: wrap the ones that need one in `submit`. A
/// transfer or copy moves all of its source or host memory, at the start of the buffer;
/// `Buffer::slice` gives an offset. A wait list holds events of this device, from any queue.
class GPX_API Queue : public detail::Handle<detail::QueueState> {
 public:
  /// The hints that the runtime was given.
  [[nodiscard]] QueueHints applied_hints() const;
  /// The path of the last `fill`, or blocking `read` or `write` of a buffer without a Rect. Empty
  /// before the first.
  [[nodiscard]] PathTaken last_path() const;

  /// `clSetKernelArg` and `clEnqueueNDRangeKernel`. The arguments are checked against the kernel's
  /// parameters.
  template <KernelArgument... Values>
  void launch(const Kernel& kernel, const Grid& grid, const Values&... values) const {
    const std::array<detail::Argument, sizeof...(Values)> arguments{detail::to_argument(values)...};
    launch_with(kernel, grid, arguments);
  }

  void launch(const Kernel& kernel, const Grid& grid, const Arguments& arguments) const;

  /// A blocking `clEnqueueWriteBuffer`.
  template <HostData T>
  void write(const Buffer& to, const T& from) const {
    write_bytes(to, detail::bytes_of(from));
  }
  /// A blocking `clEnqueueReadBuffer`.
  template <HostData T>
  void read(const Buffer& from, T&& to) const {
    read_bytes(from, detail::writable_bytes_of(to));
  }
  /// Leave `from` as it is until the transfer has ended.
  void write_async(const Buffer& to, const HostBuffer& from) const;
  /// `to` holds the data once the transfer has ended.
  void read_async(const Buffer& from, const HostBuffer& to) const;
  /// The same two with any memory, which must outlive the transfer and any recording of it. On HIP
  /// they may block, unless the memory is pinned, as that of a HostBuffer is.
  template <BorrowedData T>
  void write_async(const Buffer& to, T&& from) const {
    start_write(to, detail::bytes_of(from));
  }
  template <BorrowedData T>
  void read_async(const Buffer& from, T&& to) const {
    start_read(from, detail::writable_bytes_of(to));
  }

  /// `clEnqueueCopyBuffer`. The two must not overlap.
  void copy(const Buffer& from, const Buffer& to) const;

  /// `clEnqueueFillBuffer`. The pattern is a value of 1, 2, 4, ... or 128 bytes, and the buffer's
  /// offset and size are multiples of that.
  template <KernelValue T>
  void fill(const Buffer& buffer, const T& pattern) const {
    fill_bytes(buffer, std::as_bytes(std::span{&pattern, 1}));
  }

  /// A blocking `clEnqueueMapBuffer`.
  [[nodiscard]] Mapping map(const Buffer& buffer, MapAccess access = MapAccess::read_write) const;
  /// A blocking `clEnqueueMapImage`. `Mapping::layout` has the pitches.
  [[nodiscard]] Mapping map(const Image& image, const Region& region = {},
                            MapAccess access = MapAccess::read_write) const;
  /// The same two without the wait. The address is known at once, but the host may touch the bytes
  /// only once the queue has come this far.
  [[nodiscard]] Mapping map_async(const Buffer& buffer,
                                  MapAccess access = MapAccess::read_write) const;
  [[nodiscard]] Mapping map_async(const Image& image, const Region& region = {},
                                  MapAccess access = MapAccess::read_write) const;
  /// `clEnqueueUnmapMemObject`, for a mapping from any queue of this device. It leaves `mapping`
  /// empty, and later commands of this queue see what the host wrote.
  void unmap_async(Mapping&& mapping) const;

  // Rectangular transfers and copies. Within one buffer, both sides need the same pitches.
  template <HostData T>
  void write(const Buffer& to, const T& from, const Rect& rect) const {
    write_bytes(to, detail::bytes_of(from), rect);
  }
  template <HostData T>
  void read(const Buffer& from, T&& to, const Rect& rect) const {
    read_bytes(from, detail::writable_bytes_of(to), rect);
  }
  void write_async(const Buffer& to, const HostBuffer& from, const Rect& rect) const;
  void read_async(const Buffer& from, const HostBuffer& to, const Rect& rect) const;
  template <BorrowedData T>
  void write_async(const Buffer& to, T&& from, const Rect& rect) const {
    start_write(to, detail::bytes_of(from), rect);
  }
  template <BorrowedData T>
  void read_async(const Buffer& from, T&& to, const Rect& rect) const {
    start_read(from, detail::writable_bytes_of(to), rect);
  }
  void copy(const Buffer& from, const Buffer& to, const Rect& rect) const;

  // Images. `host` tells where the region's pixels lie in host memory.
  template <HostData T>
  void write(const Image& to, const T& from, const Region& region = {},
             const Layout& host = {}) const {
    write_bytes(to, detail::bytes_of(from), region, host);
  }
  template <HostData T>
  void read(const Image& from, T&& to, const Region& region = {}, const Layout& host = {}) const {
    read_bytes(from, detail::writable_bytes_of(to), region, host);
  }
  void write_async(const Image& to, const HostBuffer& from, const Region& region = {},
                   const Layout& host = {}) const;
  void read_async(const Image& from, const HostBuffer& to, const Region& region = {},
                  const Layout& host = {}) const;
  template <BorrowedData T>
  void write_async(const Image& to, T&& from, const Region& region = {},
                   const Layout& host = {}) const {
    start_write(to, detail::bytes_of(from), region, host);
  }
  template <BorrowedData T>
  void read_async(const Image& from, T&& to, const Region& region = {},
                  const Layout& host = {}) const {
    start_read(from, detail::writable_bytes_of(to), region, host);
  }
  /// `clEnqueueCopyImage`, between images of one format.
  void copy(const Image& from, const Image& to, const Region& region = {},
            const Range& to_origin = {}) const;
  /// `clEnqueueCopyImageToBuffer` and its reverse. In the buffer, rows have no gaps.
  void copy(const Image& from, const Buffer& to, const Region& region = {}) const;
  void copy(const Buffer& from, const Image& to, const Region& region = {}) const;
  /// `clEnqueueFillImage`. The colour must have the type that kernels read from the format. It is
  /// rounded to the nearest value that the format has.
  void fill(const Image& image, const float4& color, const Region& region = {}) const;
  void fill(const Image& image, const int4& color, const Region& region = {}) const;
  void fill(const Image& image, const uint4& color, const Region& region = {}) const;

  /// Calls `commands`, and keeps what it queues here instead of running it. `commands` must not
  /// block or make an event.
  template <std::invocable Commands>
  [[nodiscard]] Recording record(Commands&& commands) const {
    return record_commands([&commands] { commands(); });
  }
  /// Queues a recording from any queue of this device.
  void replay(const Recording& recording) const;

  /// Calls `commands`, which queues work here. That work starts after `wait_list`, and is sent to
  /// the device at once. The event spans it, from the first command's start to the last one's end.
  ///
  ///     auto done = queue.submit({uploaded}, [&] { queue.launch(kernel, {.global = n}, data); });
  template <std::invocable Commands>
  Event submit(const WaitList& wait_list, Commands&& commands) const {  // NOLINT(*-nodiscard)
    return submit_commands(wait_list, [&commands] { commands(); });
  }
  template <std::invocable Commands>
  Event submit(Commands&& commands) const {  // NOLINT(*-nodiscard)
    return submit({}, commands);
  }

  /// An event that ends after `wait_list` and all that was queued here. Later commands wait for it
  /// too (`clEnqueueBarrierWithWaitList`).
  Event marker(const WaitList& wait_list = {}) const;  // NOLINT(*-nodiscard)

  /// Reads hardware counters over the work that `commands` queues here, and waits for it. Counters
  /// that do not fit in one pass take several, so `commands` must queue the same work each time it
  /// is called; if no name is known, it is not called. The hardware counts other queues' work too.
  /// Throws Unsupported, with the reason, if the device has no counters at all.
  ///
  ///     auto values = queue.count({"waves", "l2_hits"}, [&] { queue.launch(kernel, grid, data);
  ///     });
  template <std::invocable Commands>
  [[nodiscard]] std::vector<CounterValue> count(const std::vector<std::string>& names,
                                                Commands&& commands) const {
    return count_commands(names, [&commands] { commands(); });
  }

  /// `clFlush`.
  void flush() const;
  /// `clFinish`.
  void finish() const;

 private:
  void launch_with(const Kernel& kernel, const Grid& grid,
                   std::span<const detail::Argument> arguments) const;
  void write_bytes(const Buffer& to, std::span<const std::byte> from) const;
  void read_bytes(const Buffer& from, std::span<std::byte> to) const;
  void write_bytes(const Buffer& to, std::span<const std::byte> from, const Rect& rect) const;
  void read_bytes(const Buffer& from, std::span<std::byte> to, const Rect& rect) const;
  void write_bytes(const Image& to, std::span<const std::byte> from, const Region& region,
                   const Layout& host) const;
  void read_bytes(const Image& from, std::span<std::byte> to, const Region& region,
                  const Layout& host) const;
  void start_write(const Buffer& to, std::span<const std::byte> from) const;
  void start_read(const Buffer& from, std::span<std::byte> to) const;
  void start_write(const Buffer& to, std::span<const std::byte> from, const Rect& rect) const;
  void start_read(const Buffer& from, std::span<std::byte> to, const Rect& rect) const;
  void start_write(const Image& to, std::span<const std::byte> from, const Region& region,
                   const Layout& host) const;
  void start_read(const Image& from, std::span<std::byte> to, const Region& region,
                  const Layout& host) const;
  void fill_bytes(const Buffer& buffer, std::span<const std::byte> pattern) const;
  [[nodiscard]] Recording record_commands(const std::function<void()>& commands) const;
  [[nodiscard]] std::vector<CounterValue> count_commands(
      const std::vector<std::string>& names, const std::function<void()>& commands) const;
  [[nodiscard]] Event submit_commands(const WaitList& wait_list,
                                      const std::function<void()>& commands) const;
};

}  // namespace gpx
