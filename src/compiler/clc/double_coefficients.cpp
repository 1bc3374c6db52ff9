#include <bit>
#include <map>

#include "src/compiler/clc/passes.hpp"

namespace gpx::clc {
namespace {

/// An instruction has room for the upper half of a double.
bool needs_both_halves(Value operand) {
  LLVMBool is_inexact = 0;
  return LLVMIsAConstantFP(operand) != nullptr &&
         std::bit_cast<std::uint64_t>(LLVMConstRealGetDouble(operand, &is_inexact)) << 32U != 0;
}

std::size_t bytes_in_bank(Module module) {
  std::size_t bytes = 0;
  for (auto* variable : variables_of(module)) {
    if (is_pointer_into(LLVMTypeOf(variable), constant_space)) {
      bytes += size_of(module, LLVMGlobalGetValueType(variable)) + LLVMGetAlignment(variable);
    }
  }
  return bytes;
}

Value add_to_bank(Module module, Value number, std::size_t index) {
  const auto name = "gpx_coefficient_" + std::to_string(index);
  auto* const slot =
      LLVMAddGlobalInAddressSpace(module, LLVMDoubleType(), name.c_str(), constant_space);
  LLVMSetInitializer(slot, number);
  make_internal(slot);
  // Else LLVM would put the number back in place of the load.
  LLVMSetExternallyInitialized(slot, 1);
  return slot;
}

}  // namespace

void bank_double_coefficients(Module module) {
  const auto used = bytes_in_bank(module);
  std::map<Value, Value> slots;
  for (auto* call : calls_to(LLVMGetNamedFunction(module, "llvm.fma.f64"))) {
    for (unsigned index = 0; index < 3; ++index) {
      auto* const number = LLVMGetOperand(call, index);
      if (!needs_both_halves(number) ||
          used + (slots.size() + 1) * sizeof(double) > constant_bank_bytes) {
        continue;
      }
      auto& slot = slots[number];
      slot = slot != nullptr ? slot : add_to_bank(module, number, slots.size());
      auto* const load = LLVMBuildLoad2(builder_before(call), LLVMDoubleType(), slot, "");
      mark_invariant(load);
      LLVMSetOperand(call, index, load);
    }
  }
}

}  // namespace gpx::clc
