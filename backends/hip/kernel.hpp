#pragma once

#include "backends/hip/api.hpp"
#include "src/hal/image_words.hpp"
#include "src/hal/kernel.hpp"

namespace gpx::hip {

/// The addresses that a kernel's `printf` writes to.
struct PrintfMemory {
  void* count = nullptr;
  void* items = nullptr;
};

class Kernel final : public backend::Kernel {
 public:
  Kernel(int device, hipModule_t module, const backend::KernelDescription& description,
         const std::vector<std::string>& printf_strings);

  void* raw() override { return usual_.function; }
  void query(KernelInfo& info) override;
  /// What the kernel's `printf` records refer to; null if it has no `printf`.
  [[nodiscard]] const std::vector<std::string>* printf_strings() const { return printf_strings_; }

  /// The device must be current. `printf_memory` matters only to a kernel that prints.
  void launch(const backend::Launch& launch, hipStream_t stream,
              const PrintfMemory& printf_memory = {}) const;

 private:
  struct Entry {
    Entry(int device, hipModule_t module, const std::string& symbol);

    hipFunction_t function = nullptr;
    std::size_t max_group_size = 0;
  };

  [[nodiscard]] std::array<unsigned, 3> count_groups(const backend::Launch& launch) const;

  int device_;
  const backend::KernelDescription* description_;
  Entry usual_;
  Entry wide_;
  /// For each hidden argument, its place among the words of backend::HiddenArguments.
  std::vector<std::size_t> hidden_words_;
  std::vector<backend::ImageWord> image_words_;
  const std::vector<std::string>* printf_strings_ = nullptr;
};

}  // namespace gpx::hip
