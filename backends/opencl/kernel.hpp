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

  /// Sets the arguments. They are state of the shared `cl_kernel`, so hold the returned lock until
  /// the launch is enqueued.
  [[nodiscard]] std::unique_lock<std::mutex> bind(std::span<const backend::Argument> arguments);

 private:
  /// Identifies an argument: a small value's size and bytes, or 0 and a buffer's serial number.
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
  /// The user has the raw `cl_kernel` and may set arguments too, so `settings_` cannot be trusted.
  bool is_exposed_ = false;
};

}  // namespace gpx::opencl
