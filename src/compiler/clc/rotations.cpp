#include "src/compiler/clc/passes.hpp"

namespace gpx::clc {

void mask_rotations(Module module) {
  for (auto* function : functions_of(module)) {
    const auto name = name_of(function);
    if (!name.starts_with("llvm.fsh") || !name.ends_with("i64")) {
      continue;
    }
    for (auto* call : calls_to(function)) {
      auto* const count = LLVMGetOperand(call, 2);
      if (LLVMIsConstant(count) != 0) {
        continue;
      }
      auto* const builder = builder_before(call);
      const auto number = [&](std::uint64_t value) {
        if (LLVMGetTypeKind(LLVMTypeOf(count)) != LLVMVectorTypeKind) {
          return constant_of(LLVMInt64Type(), value);
        }
        Values lanes(LLVMGetVectorSize(LLVMTypeOf(count)), constant_of(LLVMInt64Type(), value));
        return LLVMConstVector(lanes.data(), static_cast<unsigned>(lanes.size()));
      };
      LLVMSetOperand(call, 2,
                     LLVMBuildFreeze(builder, LLVMBuildAnd(builder, count, number(63), ""), ""));
    }
  }
}

}  // namespace gpx::clc
