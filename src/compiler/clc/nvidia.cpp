#include <fmt/format.h>
#include <llvm-c/Target.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "src/compiler/clc/passes.hpp"

namespace gpx::clc {
namespace {

/// OpenCL's triple would give texture instructions that CUDA's texture objects do not fit.
constexpr const char* cuda_triple = "nvptx64-nvidia-cuda";

/// OpenCL's error bounds allow what NVIDIA's own compiler uses.
const char* division_option(const compiler::MathsOptions& maths) {
  if (maths.has_exact_divide_and_sqrt) {
    return "-nvptx-prec-divf32=2";  // div.rn
  }
  return maths.is_unsafe ? "-nvptx-prec-divf32=0" : "-nvptx-prec-divf32=1";  // div.approx, div.full
}

LLVMTargetMachineRef create_machine(const compiler::Job& job) {
  LLVMInitializeNVPTXTargetInfo();
  LLVMInitializeNVPTXTarget();
  LLVMInitializeNVPTXTargetMC();
  LLVMInitializeNVPTXAsmPrinter();
  set_llvm_options(
      {// This pass splits a vector's load into its lanes, which cost SHA-256 7%.
       "-disable-vector-combine",
       // A call costs much here, as the private arrays that it is passed leave their registers.
       "-inline-threshold=4000",
       // With these limits, LLVM unrolls about what NVIDIA's compiler does. The last allows the
       // division that counts the rounds of a loop which strides over the grid.
       "-unroll-threshold=2000", "-unroll-partial-threshold=400", "-unroll-max-count=4",
       "-scev-cheap-expansion-budget=24",
       // Strength reduction gives each copy of an unrolled body counters of its own, and hides from
       // the assembler which addresses are the same for a whole warp.
       "-disable-lsr", division_option(compiler::read_maths_options(job.options, job.target))},
      job.options);
  const auto architecture = fmt::format("sm_{}", compiler::ptx_architecture_for(job.target));
  return LLVMCreateTargetMachine(LLVMGetTargetFromName("nvptx64"), cuda_triple,
                                 architecture.c_str(), "+ptx70", LLVMCodeGenLevelAggressive,
                                 LLVMRelocDefault, LLVMCodeModelDefault);
}

/// clang marks each call as one that all work-items must reach together, which forbids unrolling a
/// loop whose count is not known. LLVM takes the mark off where it can, but not from intrinsics.
void unmark_plain_intrinsics(Module module) {
  const auto convergent = attribute_kind("convergent");
  for (auto* function : functions_of(module)) {
    if (LLVMGetIntrinsicID(function) != 0 &&
        LLVMGetEnumAttributeAtIndex(function, whole_function, convergent) == nullptr) {
      for (auto* call : calls_to(function)) {
        LLVMRemoveCallSiteEnumAttribute(call, whole_function, convergent);
      }
    }
  }
}

/// The same holds for inline PTX, unless it may involve other work-items.
void unmark_plain_assembly(Module module) {
  constexpr auto collective = std::to_array<std::string_view>(
      {"sideeffect", "sync", "bar", "shfl", "vote", "match", "activemask", "mma", "call"});
  for (auto* call : instructions_in(module)) {
    if (LLVMIsACallInst(call) != nullptr && LLVMIsAInlineAsm(LLVMGetCalledValue(call)) != nullptr) {
      const std::string_view text = LLVMPrintValueToString(LLVMGetCalledValue(call));
      if (std::ranges::none_of(
              collective, [&](auto word) { return text.find(word) != std::string_view::npos; })) {
        LLVMRemoveCallSiteEnumAttribute(call, whole_function, attribute_kind("convergent"));
      }
    }
  }
}

/// As in NVIDIA's compiler, the first round sees libdevice's long functions only as calls. So they
/// do not keep a loop from being unrolled, or a helper from being inlined.
void optimize(Module module, LLVMTargetMachineRef machine, const compiler::MathsOptions& maths) {
  constexpr std::size_t most_in_short_function = 30;
  unmark_plain_intrinsics(module);
  unmark_plain_assembly(module);
  auto long_functions = functions_of(module);
  std::erase_if(long_functions, [](Value function) {
    return !name_of(function).starts_with("__nv_") ||
           instructions_of(function).size() <= most_in_short_function;
  });
  run_llvm_passes_around(module, long_functions, "thinlto-pre-link<O3>", machine);
  // The GPU has no vector arithmetic, and LLVM takes the moves between lanes for work.
  run_llvm_passes(module, "function(scalarizer,early-cse)", machine);
  fuse_reciprocal_roots(module, maths);
  run_llvm_passes(module, "default<O3>", machine);
}

/// In the words of AMD's linker.
void refuse_undefined_symbols(Module module) {
  for (auto* function : functions_of(module)) {
    if (LLVMIsDeclaration(function) != 0 && LLVMGetFirstUse(function) != nullptr &&
        !name_of(function).starts_with("llvm.")) {
      throw std::runtime_error{"error: undefined symbol: " + name_of(function)};
    }
  }
  for (auto* variable : variables_of(module)) {
    if (LLVMIsDeclaration(variable) != 0 && LLVMGetFirstUse(variable) != nullptr &&
        !is_pointer_into(LLVMTypeOf(variable), local_space)) {
      throw std::runtime_error{"error: undefined symbol: " + name_of(variable)};
    }
  }
}

}  // namespace

std::string emit_for_nvidia(Module module, const compiler::Job& job, Kernels& kernels) {
  auto* const machine = create_machine(job);
  LLVMSetTarget(module, cuda_triple);
  bound_nvidias_ids(module, kernels);
  round_libdevice_to_even(module);
  mark_constant_loads(module);
  optimize(module, machine, compiler::read_maths_options(job.options, job.target));
  refuse_undefined_symbols(module);
  pass_image_words(module, kernels);
  require_nvidias_group_sizes(module, kernels);
  place_constant_memory(module);
  bank_double_coefficients(module);
  copy_signs_as_bits(module);
  mask_rotations(module);
  guard_widening_shifts(module);
  verify(module);
  LLVMMemoryBufferRef ptx = nullptr;
  if (char* error = nullptr;
      LLVMTargetMachineEmitToMemoryBuffer(machine, module, LLVMAssemblyFile, &error, &ptx) != 0) {
    throw std::runtime_error{error};
  }
  return {LLVMGetBufferStart(ptx), LLVMGetBufferSize(ptx)};
}

}  // namespace gpx::clc
