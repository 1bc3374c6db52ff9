#pragma once

#include <gpx/backend/program.hpp>

#include "backends/opencl/context.hpp"

namespace gpx::opencl {

class Program final : public backend::Program {
 public:
  Program(const Context& context, backend::BuildRequest request);

  [[nodiscard]] const backend::ProgramDescription& description() const override {
    return description_;
  }
  std::unique_ptr<backend::Kernel> create_kernel(
      const backend::KernelDescription& description) override;

 private:
  const Context* context_;
  Owned<cl_program> program_;
  backend::ProgramDescription description_;
};

}  // namespace gpx::opencl
