#pragma once

#include <mutex>
#include <optional>
#include <vector>

#include "backends/opencl/context.hpp"
#include "src/hal/kernel.hpp"

namespace gpx::opencl {

class Kernel final : public backend::Kernel {
 public:
  Kernel(const Context& context, cl_program program, const backend::KernelDescription& description);

  [[nodiscard]] cl_kernel handle() const { return kernel_.get(); }
  void* raw() override;
  void query(KernelInfo& info) override;

  /// Sets the arguments. They are the kernel's own state, so hold the lock until it is enqueued.
  [[nodiscard]] std::unique_lock<std::mutex> bind(std::span<const backend::Argument> arguments);

 private:
  /// A size, and a small value's bytes or a buffer's serial number.
  using Setting = std::pair<std::size_t, std::uint64_t>;

  static std::optional<Setting> setting_of(const backend::Argument& argument);
  void set(cl_uint index, const backend::Argument& argument);
  void check_image(std::size_t index, const backend::Argument& argument) const;

  const Context* context_;
  const backend::KernelDescription* description_;
  Owned<cl_kernel> kernel_;
  std::mutex mutex_;
  /// What each argument was last set to, so that one that has not changed costs no call.
  std::vector<std::optional<Setting>> settings_;
  /// Then the user may set arguments too.
  bool is_exposed_ = false;
};

}  // namespace gpx::opencl
