#pragma once

#include "backends/opencl/context.hpp"
#include "backends/opencl/interop.hpp"
#include "src/hal/device.hpp"

namespace gpx::opencl {

class Device final : public backend::Device {
 public:
  Device(Owned<cl_context> context, cl_device_id device) : context_{std::move(context), device} {}

  std::unique_ptr<backend::Queue> create_queue(QueueOptions& options) override;
  std::unique_ptr<backend::Buffer> create_buffer(const backend::BufferRequest& request) override;
  std::unique_ptr<backend::HostBuffer> create_host_buffer(std::size_t bytes) override;
  bool has_image_format(ImageKind kind, const ImageFormat& format) override;
  backend::Extent max_image_size(ImageKind kind) override;
  std::unique_ptr<backend::Image> create_image(const backend::ImageShape& shape) override;
  std::unique_ptr<backend::Image> create_image_over(backend::Buffer& buffer,
                                                    const backend::ImageShape& shape) override;
  [[nodiscard]] backend::ImageCopyLimits image_copy_limits() const override;
  [[nodiscard]] std::string target() const override;
  std::unique_ptr<backend::Program> build(const backend::BuildRequest& request) override;
  std::unique_ptr<backend::Program> load(const backend::CodeObject& object) override;
  std::unique_ptr<backend::Unit> compile(const backend::BuildRequest& request) override;
  std::unique_ptr<backend::Program> link(const std::vector<backend::Unit*>& units,
                                         const std::vector<std::string>& options) override;
  std::unique_ptr<backend::Counters> open_counters() override;
  backend::Interop& interop() override { return interop_; }

 private:
  Context context_;
  Interop interop_{context_};
};

}  // namespace gpx::opencl
