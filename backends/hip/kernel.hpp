#pragma once

#include <gpx/backend/kernel.hpp>

#include "backends/hip/api.hpp"

namespace gpx::hip {

class Kernel final : public backend::Kernel {
 public:
  Kernel(int device, hipModule_t module, const backend::KernelDescription& description);

  void* raw() override { return function_; }
  void query(KernelInfo& info) override;
  /// The device must be current.
  void launch(const backend::Launch& launch, hipStream_t stream) const;

 private:
  [[nodiscard]] std::array<unsigned, 3> count_groups(const backend::Launch& launch) const;

  int device_;
  const backend::KernelDescription* description_;
  hipFunction_t function_ = nullptr;
};

}  // namespace gpx::hip
