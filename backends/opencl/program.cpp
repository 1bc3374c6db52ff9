#include "backends/opencl/program.hpp"

#include "backends/opencl/kernel.hpp"

namespace gpx::opencl {

std::unique_ptr<backend::Kernel> Program::create_kernel(
    const backend::KernelDescription& description) {
  return std::make_unique<Kernel>(*context_, program_.handle.get(), description.symbol);
}

}  // namespace gpx::opencl
