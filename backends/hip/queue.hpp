#pragma once

#include <gpx/queue_options.hpp>

#include "backends/hip/api.hpp"
#include "backends/hip/commands.hpp"
#include "backends/hip/device_clock.hpp"
#include "src/hal/queue.hpp"

namespace gpx::hip {

/// A stream that does not synchronise with the null stream.
Owned<hipStream_t> create_stream(int device, std::optional<Priority> priority = {});

class Queue final : public backend::Queue {
 public:
  /// With a `clock`, events have times.
  Queue(int device, Owned<hipStream_t> stream, DeviceClock* clock,
        std::optional<Priority> priority);

  void* raw() override { return stream_.get(); }
  backend::Commands& commands() override { return commands_; }
  std::unique_ptr<backend::Batch> open_batch(std::span<backend::Event* const> wait_list,
                                             backend::Commands* outer) override;
  std::unique_ptr<backend::Recording> record(
      const std::function<void(backend::Commands&)>& play) override;
  void flush() override;
  void finish() override;

 private:
  class Batch;

  int device_;
  DeviceClock* clock_;
  std::optional<Priority> priority_;
  SharedStream stream_;
  Commands commands_;
};

}  // namespace gpx::hip
