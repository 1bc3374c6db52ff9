#pragma once

#include "backends/opencl/context.hpp"
#include "src/hal/device.hpp"

namespace gpx::opencl {

class Interop final : public backend::Interop {
 public:
  explicit Interop(const Context& context) : context_{&context} {}

  detail::RawDevice raw_device() override { return {context_->handle(), context_->device()}; }
  std::unique_ptr<backend::Queue> adopt_queue(void* raw, QueueOptions& options) override;
  std::unique_ptr<backend::Buffer> adopt_buffer(void* raw,
                                                backend::BufferRequest& request) override;
  std::unique_ptr<backend::Image> adopt_image(void* raw, backend::ImageShape& shape) override;
  std::unique_ptr<backend::Program> adopt_program(void* raw) override;
  std::unique_ptr<backend::Event> adopt_event(void* raw, bool& has_times) override;

 private:
  /// Casts `raw` to its type. Throws unless the query `function(raw, key)` returns this context.
  template <class Raw, class Function>
  Raw checked_handle(const char* noun, void* raw, Function function, cl_uint key) const;

  const Context* context_;
};

}  // namespace gpx::opencl
