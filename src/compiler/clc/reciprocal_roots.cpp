#include "src/base/text.hpp"
#include "src/compiler/clc/passes.hpp"

namespace gpx::clc {

void multiply_by_reciprocal_roots(Module module) {
  for (const auto* name : {"llvm.nvvm.sqrt.approx.f", "llvm.nvvm.sqrt.approx.ftz.f"}) {
    for (auto* root : calls_to(LLVMGetNamedFunction(module, name))) {
      for (auto* quotient : users_of(root)) {
        if (LLVMGetInstructionOpcode(quotient) != LLVMFDiv || LLVMGetOperand(quotient, 0) == root) {
          continue;
        }
        auto* const instruction = declare(module, base::replace_all(name, "sqrt", "rsqrt").c_str(),
                                          LLVMFloatType(), {LLVMFloatType()});
        // Beside the root, which may have been hoisted out of a loop.
        auto* const reciprocal = build_call(builder_before(root), instruction, arguments_of(root));
        replace_instruction(quotient, LLVMBuildFMul(builder_before(quotient),
                                                    LLVMGetOperand(quotient, 0), reciprocal, ""));
      }
    }
  }
}

}  // namespace gpx::clc
