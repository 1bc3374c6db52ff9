#pragma once

#include "src/hal/device.hpp"

namespace gpx::hip {

/// HIP counts no references, so what is adopted stays the user's.
class Interop final : public backend::Interop {
 public:
  explicit Interop(int device) : device_{device} {}

  detail::RawDevice raw_device() override { return {.ordinal = device_}; }
  std::unique_ptr<backend::Queue> adopt_queue(void* raw, QueueOptions& options) override;
  std::unique_ptr<backend::Buffer> adopt_buffer(void* raw,
                                                backend::BufferRequest& request) override;
  std::unique_ptr<backend::Event> adopt_event(void* raw, bool& has_times) override;

 private:
  int device_;
};

}  // namespace gpx::hip
