#include <llvm-c/Target.h>

#include <algorithm>

#include "src/base/text.hpp"
#include "src/compiler/clc/passes.hpp"

namespace gpx::clc {
namespace {

constexpr const char* group_size_setting = "amdgpu-flat-work-group-size";
/// What clang gives a kernel that has no attribute of its own, and all that AMD's OpenCL allows it.
constexpr const char* usual_group_sizes = "1,256";
constexpr const char* wide_group_sizes = "1,1024";

/// AMD's OpenCL optimises a program twice, the first time with every built-in function still a
/// call. That decides which loops are unrolled, and turns `pow(x, 2)` into a product.
void optimize_before_libraries(Module module, const compiler::Job& job, Value model) {
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTarget();
  LLVMInitializeAMDGPUTargetMC();
  set_llvm_options({"-amdgpu-prelink"}, job.options);
  auto* const machine =
      LLVMCreateTargetMachine(LLVMGetTargetFromName("amdgcn"), LLVMGetTarget(module),
                              setting_of(model, "target-cpu").value_or("").c_str(), "",
                              LLVMCodeGenLevelAggressive, LLVMRelocPIC, LLVMCodeModelDefault);
  auto builtins = functions_of(module);
  std::erase_if(builtins, [](Value function) { return !is_inline_builtin(function); });
  run_llvm_passes_around(module, builtins, "thinlto-pre-link<O3>", machine);
  run_llvm_passes(module, "always-inline");
}

/// A front end that does not know the GPU compiled for an older one.
void drop_other_processor(Value function, std::string_view target) {
  if (setting_of(function, "target-cpu") != base::before(target, ":")) {
    remove_setting(function, "target-cpu");
    remove_setting(function, "target-features");
  }
}

}  // namespace

void emit_for_amd(Module module, const compiler::Job& job, backend::CodeObject& object) {
  auto& kernels = object.description.kernels;
  const auto entry_of = [&](const backend::KernelDescription& kernel) {
    return LLVMGetNamedFunction(module, kernel.symbol.c_str());
  };
  // Code that allows groups above 256 gets half the registers or fewer, so only launches with such
  // groups use it. Variables of the program would not be shared between the two builds.
  const bool must_be_wide = job.specialization.is_wide || has_program_variables(module);
  for (auto& kernel : kernels) {
    if (setting_of(entry_of(kernel), group_size_setting) == usual_group_sizes) {
      set_setting(entry_of(kernel), group_size_setting, wide_group_sizes);
      kernel.can_widen = !must_be_wide;
    }
  }
  if (!kernels.empty()) {
    optimize_before_libraries(module, job, entry_of(kernels.front()));
    make_hidden_arguments_scalar(module);
  }
  for (auto* function : functions_of(module)) {
    drop_other_processor(function, job.target);
  }
  if (std::ranges::any_of(kernels, &backend::KernelDescription::can_widen)) {
    object.wide_module = to_bitcode(module);
  }
  for (const auto& kernel : kernels) {
    if (kernel.can_widen) {
      set_setting(entry_of(kernel), group_size_setting, usual_group_sizes);
    }
  }
  object.code = to_bitcode(module);
}

}  // namespace gpx::clc
