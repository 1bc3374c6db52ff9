#include <fmt/format.h>
#include <llvm-c/Target.h>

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
  // The vector-combine pass splits a vector's load into its lanes, which cost SHA-256 7%.
  set_llvm_options(
      {"-disable-vector-combine", division_option(compiler::read_maths_options(job.options))},
      job.options);
  const auto architecture = fmt::format("sm_{}", compiler::ptx_architecture_for(job.target));
  return LLVMCreateTargetMachine(LLVMGetTargetFromName("nvptx64"), cuda_triple,
                                 architecture.c_str(), "+ptx70", LLVMCodeGenLevelAggressive,
                                 LLVMRelocDefault, LLVMCodeModelDefault);
}

/// `.reqntid` bounds the registers, and lets the assembler fold the ids.
void require_group_size(Module module, Value entry, const Range& size) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const auto key = fmt::format("reqntid{}", "xyz"[axis]);
    std::array annotation{entry, LLVMMDString(key.data(), static_cast<unsigned>(key.size())),
                          constant_of(LLVMInt32Type(), size[axis])};
    LLVMAddNamedMetadataOperand(module, "nvvm.annotations",
                                LLVMMDNode(annotation.data(), annotation.size()));
  }
  // From LLVM 21, it is this that counts.
  set_setting(entry, "nvvm.reqntid", fmt::format("{},{},{}", size[0], size[1], size[2]));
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

std::string emit_for_nvidia(Module module, const compiler::Job& job, const Kernels& kernels) {
  auto* const machine = create_machine(job);
  LLVMSetTarget(module, cuda_triple);
  for (const auto& kernel : kernels) {
    if (const auto& size = kernel.info.required_group_size; size.dimensions() != 0) {
      require_group_size(module, LLVMGetNamedFunction(module, kernel.symbol.c_str()), size);
    }
  }
  round_libdevice_to_even(module);
  run_llvm_passes(module, "default<O3>", machine);
  refuse_undefined_symbols(module);
  place_constant_memory(module);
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
