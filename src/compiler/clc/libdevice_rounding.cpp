#include "src/compiler/clc/passes.hpp"

namespace gpx::clc {

void round_libdevice_to_even(Module module) {
  for (auto* function : functions_of(module)) {
    if (const auto name = name_of(function); name.starts_with("llvm.nvvm.round.")) {
      auto* const type = name.ends_with(".d") ? LLVMDoubleType() : LLVMFloatType();
      auto* const to_even =
          declare(module, name.ends_with(".d") ? "llvm.rint.f64" : "llvm.rint.f32", type, {type});
      LLVMReplaceAllUsesWith(function, to_even);
    }
  }
}

}  // namespace gpx::clc
