#include "src/compiler/clc/passes.hpp"

namespace gpx::clc {

void complete_samplers(Module module) {
  for (auto* call : calls_to(LLVMGetNamedFunction(module, "__translate_sampler_initializer"))) {
    auto* const bits = LLVMGetOperand(call, 0);
    if (LLVMIsAConstantInt(bits) != nullptr &&
        (LLVMConstIntGetZExtValue(bits) & backend::sampler_linear) == 0) {
      LLVMSetOperand(
          call, 0,
          constant_of(LLVMTypeOf(bits), LLVMConstIntGetZExtValue(bits) | backend::sampler_nearest));
    }
  }
}

}  // namespace gpx::clc
