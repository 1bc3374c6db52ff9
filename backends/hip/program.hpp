#pragma once

#include "backends/hip/api.hpp"
#include "src/hal/program.hpp"

namespace gpx::hip {

class Program final : public backend::Program {
 public:
  Program(int device, backend::CodeObject object);

  [[nodiscard]] const backend::ProgramDescription& description() const override {
    return object_.description;
  }
  void* raw() override { return module_.get(); }
  backend::CodeObject code_object() override { return object_; }
  std::unique_ptr<backend::Kernel> create_kernel(
      const backend::KernelDescription& description) override;

 private:
  int device_;
  /// Outlives the module: AMD's runtime may read the code when a kernel is first asked for.
  backend::CodeObject object_;
  Owned<hipModule_t> module_;
};

}  // namespace gpx::hip
