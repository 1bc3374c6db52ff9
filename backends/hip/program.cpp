#include "backends/hip/program.hpp"

#include "backends/hip/kernel.hpp"

namespace gpx::hip {

Program::Program(int device, backend::CodeObject object)
    : device_{device},
      object_{std::move(object)},
      module_{create(device, "hipModuleLoadData", hipModuleLoadData, object_.code.data())} {}

std::unique_ptr<backend::Kernel> Program::create_kernel(
    const backend::KernelDescription& description) {
  return std::make_unique<Kernel>(device_, module_.get(), description,
                                  object_.description.printf_strings);
}

}  // namespace gpx::hip
