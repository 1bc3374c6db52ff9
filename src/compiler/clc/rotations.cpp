#include <algorithm>

#include "src/compiler/clc/passes.hpp"

namespace gpx::clc {
namespace {

bool has_64_bit_lanes(Type type) {
  return (LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetElementType(type) : type) ==
         LLVMInt64Type();
}

Value count_mask_for(Type type) {
  auto* const mask = constant_of(LLVMInt64Type(), 63);
  if (LLVMGetTypeKind(type) != LLVMVectorTypeKind) {
    return mask;
  }
  Values lanes(LLVMGetVectorSize(type), mask);
  return LLVMConstVector(lanes.data(), static_cast<unsigned>(lanes.size()));
}

bool is_variable_shift(Value value, LLVMOpcode kind) {
  return LLVMGetInstructionOpcode(value) == kind && LLVMIsConstant(LLVMGetOperand(value, 1)) == 0;
}

bool is_variable_funnel_shift(Value value) {
  return LLVMIsACallInst(value) != nullptr &&
         name_of(LLVMGetCalledValue(value)).starts_with("llvm.fsh") &&
         LLVMIsConstant(LLVMGetOperand(value, 2)) == 0;
}

}  // namespace

// The code generator does not look through a freeze.
void mask_rotations(Module module) {
  for (auto* instruction : instructions_in(module)) {
    if (!has_64_bit_lanes(LLVMTypeOf(instruction))) {
      continue;
    }
    auto* const builder = builder_before(instruction);
    if (is_variable_funnel_shift(instruction)) {
      auto* const count = LLVMGetOperand(instruction, 2);
      auto* const reduced = LLVMBuildAnd(builder, count, count_mask_for(LLVMTypeOf(count)), "");
      LLVMSetOperand(instruction, 2, LLVMBuildFreeze(builder, reduced, ""));
    } else if (is_variable_shift(instruction, LLVMLShr)) {
      // It would make a rotation of this and a left shift of the same value, and drop their masks.
      auto* const value = LLVMGetOperand(instruction, 0);
      if (LLVMIsConstant(value) == 0 && std::ranges::any_of(users_of(value), [](Value user) {
            return is_variable_shift(user, LLVMShl);
          })) {
        LLVMSetOperand(instruction, 0, LLVMBuildFreeze(builder, value, ""));
      }
    }
  }
}

}  // namespace gpx::clc
