#pragma once

#include "backends/hip/api.hpp"
#include "src/hal/kernel.hpp"

namespace gpx::hip {

class Kernel final : public backend::Kernel {
 public:
  Kernel(int device, hipModule_t module, const backend::KernelDescription& description);

  void* raw() override { return usual_.function; }
  void query(KernelInfo& info) override;
  /// The device must be current.
  void launch(const backend::Launch& launch, hipStream_t stream) const;

 private:
  struct Entry {
    Entry(int device, hipModule_t module, const std::string& symbol);

    hipFunction_t function = nullptr;
    std::size_t max_group_size = 0;
  };

  [[nodiscard]] std::array<unsigned, 3> count_groups(const backend::Launch& launch) const;

  const backend::KernelDescription* description_;
  Entry usual_;
  Entry wide_;
};

}  // namespace gpx::hip
