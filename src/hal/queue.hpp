#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>

#include <gpx/error.hpp>
#include <gpx/mapping.hpp>

#include "src/hal/buffer.hpp"
#include "src/hal/event.hpp"
#include "src/hal/image.hpp"
#include "src/hal/interface.hpp"
#include "src/hal/kernel.hpp"

namespace gpx::backend {

/// Commands that the runtime has recorded in a form of its own, such as a HIP graph.
class Recording : public Interface {};

/// Takes commands in order. No call waits for the device, and the core passes no size of 0.
class Commands : public Interface {
 public:
  virtual void launch(const Launch& launch) = 0;
  virtual void write(BufferAddress to, std::span<const std::byte> from) = 0;
  virtual void read(BufferAddress from, std::span<std::byte> to) = 0;
  virtual void copy(BufferAddress from, BufferAddress to, std::size_t bytes) = 0;
  virtual void fill(BufferAddress to, std::size_t bytes, std::span<const std::byte> pattern) = 0;
  virtual void copy_box(const BoxCopy& box) = 0;
  /// The core has chosen `color` so that the pixel is the same whether the runtime rounds or
  /// truncates.
  virtual void fill_image(Image& /*image*/, const Extent& /*origin*/, const Extent& /*size*/,
                          const Color& /*color*/) {
    throw Unsupported{"this runtime cannot fill an image"};
  }
  virtual void replay(Recording& /*recording*/) {
    throw Unsupported{"this runtime has no recordings"};
  }
  /// Ends a mapping that `Queue::map` made.
  virtual void unmap(BufferAddress /*address*/, std::byte* /*mapped*/) {
    throw Unsupported{"this runtime maps no buffers"};
  }
};

/// Copies a contiguous run of bytes. Neither operand is an image.
inline void copy_contiguous(Commands& commands, const CopyOperand& from, const CopyOperand& to,
                            std::size_t bytes) {
  if (from.host != nullptr) {
    commands.write(to.address, {from.host, bytes});
  } else if (to.host != nullptr) {
    commands.read(from.address, {to.host, bytes});
  } else {
    commands.copy(from.address, to.address, bytes);
  }
}

/// The commands of one `gpx::Queue::submit`, which share one event. Only one thread uses a batch.
class Batch : public Interface {
 public:
  [[nodiscard]] virtual Commands& commands() = 0;
  /// Flushes the commands and returns their event. For an empty batch, the event is a marker.
  [[nodiscard]] virtual std::unique_ptr<Event> close() = 0;
};

class Queue : public Interface {
 public:
  [[nodiscard]] virtual Commands& commands() = 0;
  /// The batch, and all later commands, wait for `wait_list`. `outer` is null, or the commands of
  /// a batch that this one is a part of.
  [[nodiscard]] virtual std::unique_ptr<Batch> open_batch(std::span<Event* const> wait_list,
                                                          Commands* outer) = 0;
  /// Records what `play` issues, without running it. Returns null if the runtime cannot.
  [[nodiscard]] virtual std::unique_ptr<Recording> record(
      const std::function<void(Commands&)>& /*play*/) {
    return nullptr;
  }
  /// Blocking transfers: they return once the transfer, and so all earlier work, has ended.
  virtual void write_and_wait(BufferAddress to, std::span<const std::byte> from) {
    commands().write(to, from);
    finish();
  }
  virtual void read_and_wait(BufferAddress from, std::span<std::byte> to) {
    commands().read(from, to);
    finish();
  }

  /// Blocks until the map, and all earlier work, has ended. A runtime that cannot map returns null
  /// at once, and the core makes a copy instead.
  [[nodiscard]] virtual std::byte* map(BufferAddress /*address*/, std::size_t /*bytes*/,
                                       MapAccess /*access*/) {
    return nullptr;
  }
  virtual void flush() = 0;
  virtual void finish() = 0;
};

}  // namespace gpx::backend
