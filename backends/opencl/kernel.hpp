#pragma once

#include <mutex>

#include <gpx/backend/kernel.hpp>

#include "backends/opencl/context.hpp"

namespace gpx::opencl {

class Kernel final : public backend::Kernel {
 public:
  Kernel(const Context& context, cl_program program, const backend::KernelDescription& description);

  [[nodiscard]] cl_kernel handle() const { return kernel_.get(); }
  void* raw() override { return handle(); }
  void query(KernelInfo& info) override;

  /// Sets the arguments. They are the kernel's own state, so hold the lock until it is enqueued.
  [[nodiscard]] std::unique_lock<std::mutex> bind(std::span<const backend::Argument> arguments);

 private:
  void check_image(std::size_t index, const backend::Argument& argument) const;

  const Context* context_;
  const backend::KernelDescription* description_;
  Owned<cl_kernel> kernel_;
  std::mutex mutex_;
};

}  // namespace gpx::opencl
