#pragma once

#include <gpx/backend/device.hpp>

#include "backends/opencl/context.hpp"

namespace gpx::opencl {

class Device final : public backend::Device {
 public:
  explicit Device(cl_device_id device);

  std::unique_ptr<backend::Queue> create_queue(const QueueOptions& options) override;
  std::unique_ptr<backend::Buffer> create_buffer(std::size_t bytes,
                                                 const std::byte* contents) override;
  std::unique_ptr<backend::HostBuffer> create_host_buffer(std::size_t bytes) override;
  std::unique_ptr<backend::Program> build(const backend::BuildRequest& request) override;

 private:
  Context context_;
};

}  // namespace gpx::opencl
