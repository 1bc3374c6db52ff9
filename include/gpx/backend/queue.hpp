#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include <gpx/backend/buffer.hpp>
#include <gpx/backend/event.hpp>
#include <gpx/backend/interface.hpp>
#include <gpx/backend/kernel.hpp>

namespace gpx::backend {

/// Takes commands in order. None waits for the device, and none is empty.
class Commands : public Interface {
 public:
  virtual void launch(const Launch& launch) = 0;
  virtual void write(Address to, std::span<const std::byte> from) = 0;
  virtual void read(Address from, std::span<std::byte> to) = 0;
  virtual void copy(Address from, Address to, std::size_t bytes) = 0;
  virtual void fill(Address to, std::size_t bytes, std::span<const std::byte> pattern) = 0;
};

/// Commands that share one event. One thread uses it.
class Batch : public Interface {
 public:
  [[nodiscard]] virtual Commands& commands() = 0;
  /// Flushes the commands. With none, the event is a marker.
  [[nodiscard]] virtual std::unique_ptr<Event> close() = 0;
};

class Queue : public Interface {
 public:
  [[nodiscard]] virtual Commands& commands() = 0;
  /// The batch, and all later commands, wait for `wait_list`. `outer` is null, or the commands of
  /// a batch that this one is a part of.
  [[nodiscard]] virtual std::unique_ptr<Batch> open_batch(std::span<Event* const> wait_list,
                                                          Commands* outer) = 0;
  virtual void flush() = 0;
  virtual void finish() = 0;
};

}  // namespace gpx::backend
