#include "backends/opencl/program.hpp"

#include "backends/opencl/kernel.hpp"

namespace gpx::opencl {

backend::CodeObject Program::code_object() {
  return to_code_object(program_, context_->device(), context_->info());
}

std::unique_ptr<backend::Kernel> Program::create_kernel(
    const backend::KernelDescription& description) {
  return std::make_unique<Kernel>(*context_, program_.handle.get(), description);
}

}  // namespace gpx::opencl
