#pragma once

#include "backends/hip/api.hpp"
#include "src/compiler/opencl_c/pipeline.hpp"
#include "src/hal/program.hpp"

namespace gpx::hip {

class Unit final : public backend::Unit {
 public:
  explicit Unit(compiler::BitcodeUnit compiled) : compiled_{std::move(compiled)} {}

  [[nodiscard]] const compiler::BitcodeUnit& compiled() const { return compiled_; }
  [[nodiscard]] std::string log() const override { return compiled_.log; }

 private:
  compiler::BitcodeUnit compiled_;
};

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
