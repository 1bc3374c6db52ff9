#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include <gpx/argument.hpp>
#include <gpx/buffer.hpp>
#include <gpx/event.hpp>
#include <gpx/export.hpp>
#include <gpx/handle.hpp>
#include <gpx/host_buffer.hpp>
#include <gpx/host_data.hpp>
#include <gpx/kernel.hpp>
#include <gpx/range.hpp>

namespace gpx {
namespace detail {
class QueueState;
}

struct QueueOptions {
  /// Lets events report device times (`CL_QUEUE_PROFILING_ENABLE`).
  bool profiling = false;
};

/// Events of the same device, from any of its queues.
using WaitList = std::vector<Event>;

/// An in-order queue (`cl_command_queue`, `hipStream_t`).
///
/// `read`, `write` and `finish` block; everything else returns at once. No command makes an event:
/// wrap the ones that need one in `submit`. A transfer or copy moves all of its source or host
/// memory, at the start of the buffer; `Buffer::slice` gives an offset.
class GPX_API Queue : public detail::Handle<detail::QueueState> {
 public:
  /// `clSetKernelArg` and `clEnqueueNDRangeKernel`. The arguments are checked against the kernel's
  /// parameters.
  template <KernelArgument... Values>
  void launch(const Kernel& kernel, const Grid& grid, const Values&... values) const {
    const std::array<detail::Argument, sizeof...(Values)> arguments{detail::to_argument(values)...};
    launch_with(kernel, grid, arguments);
  }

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

  /// `clEnqueueCopyBuffer`. The two must not overlap.
  void copy(const Buffer& from, const Buffer& to) const;

  /// `clEnqueueFillBuffer`. The pattern is a value of 1, 2, 4, ... or 128 bytes, and the buffer's
  /// offset and size are multiples of that.
  template <KernelValue T>
  void fill(const Buffer& buffer, const T& pattern) const {
    fill_bytes(buffer, std::as_bytes(std::span{&pattern, 1}));
  }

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

  /// `clFlush`.
  void flush() const;
  /// `clFinish`.
  void finish() const;

 private:
  void launch_with(const Kernel& kernel, const Grid& grid,
                   std::span<const detail::Argument> arguments) const;
  void write_bytes(const Buffer& to, std::span<const std::byte> from) const;
  void read_bytes(const Buffer& from, std::span<std::byte> to) const;
  void fill_bytes(const Buffer& buffer, std::span<const std::byte> pattern) const;
  [[nodiscard]] Event submit_commands(const WaitList& wait_list,
                                      const std::function<void()>& commands) const;
};

}  // namespace gpx
