#pragma once

#include "backends/opencl/context.hpp"
#include "backends/opencl/program/compile.hpp"
#include "src/hal/program.hpp"

namespace gpx::opencl {

class Unit final : public backend::Unit {
 public:
  explicit Unit(CompiledSource compiled) : compiled_{std::move(compiled)} {}

  [[nodiscard]] const CompiledSource& compiled() const { return compiled_; }
  [[nodiscard]] std::string log() const override { return compiled_.program.log; }

 private:
  CompiledSource compiled_;
};

class Program final : public backend::Program {
 public:
  Program(const Context& context, CompiledProgram program)
      : context_{&context}, program_{std::move(program)} {}

  [[nodiscard]] const backend::ProgramDescription& description() const override {
    return program_.description;
  }
  void* raw() override { return program_.handle.get(); }
  backend::CodeObject code_object() override;
  std::unique_ptr<backend::Kernel> create_kernel(
      const backend::KernelDescription& description) override;

 private:
  const Context* context_;
  CompiledProgram program_;
};

}  // namespace gpx::opencl
