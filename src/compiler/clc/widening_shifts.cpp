#include "src/compiler/clc/passes.hpp"

namespace gpx::clc {

void guard_widening_shifts(Module module) {
  for (auto* function : functions_of(module)) {
    for (auto* shift : instructions_of(function)) {
      if (LLVMGetInstructionOpcode(shift) != LLVMShl) {
        continue;
      }
      auto* const value = LLVMGetOperand(shift, 0);
      auto* const count = LLVMGetOperand(shift, 1);
      if (LLVMIsASExtInst(value) != nullptr && LLVMIsAConstantInt(count) != nullptr &&
          LLVMConstIntGetZExtValue(count) + 1 == LLVMGetIntTypeWidth(LLVMTypeOf(count)) / 2) {
        LLVMSetOperand(shift, 0, LLVMBuildFreeze(builder_before(shift), value, ""));
      }
    }
  }
}

}  // namespace gpx::clc
