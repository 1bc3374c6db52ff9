#pragma once

#include <gpx/backend/device.hpp>
#include <gpx/device_info.hpp>

#include "backends/hip/api.hpp"
#include "backends/hip/device_clock.hpp"

namespace gpx::hip {

class Device final : public backend::Device {
 public:
  explicit Device(int ordinal);

  std::unique_ptr<backend::Queue> create_queue(const QueueOptions& options) override;
  std::unique_ptr<backend::Buffer> create_buffer(std::size_t bytes,
                                                 const std::byte* contents) override;
  std::unique_ptr<backend::HostBuffer> create_host_buffer(std::size_t bytes) override;
  std::unique_ptr<backend::Program> build(const backend::BuildRequest& request) override;

 private:
  int ordinal_;
  DeviceInfo info_;
  /// For set-up that must not wait behind the user's work.
  Owned<hipStream_t> service_stream_;
  DeviceClock clock_;
};

}  // namespace gpx::hip
