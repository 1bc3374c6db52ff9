#include <fmt/format.h>

#include <array>

#include "src/compiler/clc/passes.hpp"

namespace gpx::clc {
namespace {

constexpr std::string_view axes = "xyz";

Value special_register(Module module, const char* name, char axis) {
  return declare(module, fmt::format("llvm.nvvm.read.ptx.sreg.{}.{}", name, axis).c_str(),
                 LLVMInt32Type(), {});
}

void set_range(Value special_register, std::uint64_t least, std::uint64_t most) {
  std::array range{constant_of(LLVMInt32Type(), least), constant_of(LLVMInt32Type(), most + 1)};
  for (auto* call : calls_to(special_register)) {
    LLVMSetMetadata(call, metadata_kind("range"), LLVMMDNode(range.data(), range.size()));
  }
}

/// `.reqntid` bounds the registers, and lets the assembler fold the ids.
void require_group_size(Module module, Value entry, const Range& size) {
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    const auto key = fmt::format("reqntid{}", axes[axis]);
    std::array annotation{entry, LLVMMDString(key.data(), static_cast<unsigned>(key.size())),
                          constant_of(LLVMInt32Type(), size[axis])};
    LLVMAddNamedMetadataOperand(module, "nvvm.annotations",
                                LLVMMDNode(annotation.data(), annotation.size()));
  }
  // From LLVM 21, it is this that counts.
  set_setting(entry, "nvvm.reqntid", fmt::format("{},{},{}", size[0], size[1], size[2]));
}

/// Unlike a parameter, the register can be given a range.
void read_group_size_from_registers(Module module, Value entry,
                                    const backend::KernelDescription& kernel) {
  auto position = static_cast<unsigned>(kernel.info.parameters.size());
  for (const auto& name : kernel.hidden_arguments) {
    if (name.starts_with("local_size_")) {
      LLVMReplaceAllUsesWith(LLVMGetParam(entry, position),
                             build_call(builder_at_start_of(entry),
                                        special_register(module, "ntid", name.back()), {}));
    }
    ++position;
  }
}

}  // namespace

void require_nvidias_group_sizes(Module module, const Kernels& kernels) {
  for (const auto& kernel : kernels) {
    if (const auto& size = kernel.info.required_group_size; size.dimensions() != 0) {
      require_group_size(module, LLVMGetNamedFunction(module, kernel.symbol.c_str()), size);
    }
  }
}

void bound_nvidias_ids(Module module, const Kernels& kernels) {
  for (const auto& kernel : kernels) {
    if (kernel.info.required_group_size.dimensions() == 0) {
      read_group_size_from_registers(module, LLVMGetNamedFunction(module, kernel.symbol.c_str()),
                                     kernel);
    }
  }
  for (const char axis : axes) {
    set_range(special_register(module, "tid", axis), 0, 1023);
    set_range(special_register(module, "ntid", axis), 1, 1024);
    set_range(special_register(module, "ctaid", axis), 0, axis == 'x' ? 0x7fff'fffe : 0xfffe);
  }
}

}  // namespace gpx::clc
