#include "src/base/text.hpp"
#include "src/compiler/clc/passes.hpp"

namespace gpx::clc {
namespace {

bool is_one(Value value) {
  LLVMBool is_inexact = 0;
  return LLVMIsAConstantFP(value) != nullptr && LLVMConstRealGetDouble(value, &is_inexact) == 1;
}

}  // namespace

void fuse_reciprocal_roots(Module module, const compiler::MathsOptions& maths) {
  for (auto* root : functions_of(module)) {
    const auto name = name_of(root);
    if (!name.starts_with("llvm.nvvm.sqrt.approx") || maths.has_exact_divide_and_sqrt) {
      continue;
    }
    auto* const reciprocal = declare(module, base::replace_all(name, "sqrt", "rsqrt").c_str(),
                                     LLVMFloatType(), {LLVMFloatType()});
    for (auto* call : calls_to(root)) {
      for (auto* user : users_of(call)) {
        if (LLVMGetInstructionOpcode(user) != LLVMFDiv || LLVMGetOperand(user, 1) != call) {
          continue;
        }
        auto* const dividend = LLVMGetOperand(user, 0);
        if (is_one(dividend) || maths.is_unsafe) {
          auto* const builder = builder_before(user);
          auto* const factor = build_call(builder, reciprocal, arguments_of(call));
          replace_instruction(
              user, is_one(dividend) ? factor : LLVMBuildFMul(builder, dividend, factor, ""));
        }
      }
    }
  }
}

}  // namespace gpx::clc
