#include "src/compiler/clc/passes.hpp"

namespace gpx::clc {

void copy_signs_as_bits(Module module) {
  for (const unsigned width : {32U, 64U}) {
    auto* const type = LLVMIntType(width);
    const auto sign = std::uint64_t{1} << (width - 1);
    const auto name = "llvm.copysign.f" + std::to_string(width);
    for (auto* call : calls_to(LLVMGetNamedFunction(module, name.c_str()))) {
      auto* const builder = builder_before(call);
      const auto bits_of = [&](unsigned operand, std::uint64_t mask) {
        return LLVMBuildAnd(builder,
                            LLVMBuildBitCast(builder, LLVMGetOperand(call, operand), type, ""),
                            constant_of(type, mask), "");
      };
      auto* const magnitude = bits_of(0, sign - 1);
      auto* const bits = LLVMBuildOr(builder, magnitude, bits_of(1, sign), "");
      replace_instruction(call, LLVMBuildBitCast(builder, bits, LLVMTypeOf(call), ""));
    }
  }
}

}  // namespace gpx::clc
