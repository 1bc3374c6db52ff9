#pragma once

#include <gpx/backend/queue.hpp>

#include "backends/hip/api.hpp"
#include "backends/hip/commands.hpp"
#include "backends/hip/device_clock.hpp"

namespace gpx::hip {

/// A stream that does not synchronise with the null stream.
Owned<hipStream_t> create_stream(int device);

class Queue final : public backend::Queue {
 public:
  /// With a `clock`, events have times.
  Queue(int device, DeviceClock* clock);

  backend::Commands& commands() override { return commands_; }
  std::unique_ptr<backend::Batch> open_batch(std::span<backend::Event* const> wait_list,
                                             backend::Commands* outer) override;
  void flush() override;
  void finish() override;

 private:
  class Batch;

  int device_;
  DeviceClock* clock_;
  Owned<hipStream_t> stream_;
  Commands commands_;
};

}  // namespace gpx::hip
