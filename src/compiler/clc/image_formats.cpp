#include <map>

#include "src/compiler/clc/passes.hpp"

namespace gpx::clc {
namespace {

/// builtins/images/emulated.cl declares it, and passes it an image's header.
constexpr const char* format_function = "gpx_image_format";
/// Where ImageHeader has the format's code.
constexpr unsigned format_offset = 32;

Value without_casts(Value pointer) {
  while (LLVMIsACastInst(pointer) != nullptr) {
    pointer = LLVMGetOperand(pointer, 0);
  }
  return pointer;
}

}  // namespace

void specialize_images(Module module, const backend::KernelDescription& kernel,
                       const std::vector<std::uint32_t>& constants) {
  auto* const entry = LLVMGetNamedFunction(module, kernel.symbol.c_str());
  std::map<Value, Value> formats;
  std::size_t taken = 0;
  for (unsigned index = 0; index < kernel.info.parameters.size(); ++index) {
    const auto kind = kernel.info.parameters[index].kind;
    if (kind == ParameterKind::image) {
      formats[LLVMGetParam(entry, index)] = constant_of(LLVMInt32Type(), constants.at(taken++));
    } else if (kind == ParameterKind::sampler) {
      LLVMReplaceAllUsesWith(LLVMGetParam(entry, index),
                             constant_of(LLVMInt32Type(), constants.at(taken++)));
    }
  }
  // Once all that uses an image is inside the entry point, each image is one of its parameters.
  for (auto* function : callers_of({LLVMGetNamedFunction(module, format_function)})) {
    if (function != entry) {
      force_inlining(function);
    }
  }
  run_llvm_passes(module, "always-inline,function(sroa,early-cse)");
  for (auto* call : calls_to(LLVMGetNamedFunction(module, format_function))) {
    if (const auto format = formats.find(without_casts(LLVMGetOperand(call, 0)));
        format != formats.end()) {
      replace_instruction(call, format->second);
    }
  }
}

void share_image_functions(Module module) {
  for (auto* call : calls_to(LLVMGetNamedFunction(module, format_function))) {
    auto* const function = function_around(call);
    LLVMRemoveEnumAttributeAtIndex(function, whole_function, attribute_kind("alwaysinline"));
    add_attribute(function, whole_function, "noinline");
  }
}

void load_image_formats(Module module) {
  for (auto* call : calls_to(LLVMGetNamedFunction(module, format_function))) {
    auto* const builder = builder_before(call);
    auto* offset = constant_of(LLVMInt32Type(), format_offset);
    auto* const field =
        LLVMBuildInBoundsGEP2(builder, LLVMInt8Type(), LLVMGetOperand(call, 0), &offset, 1, "");
    auto* const format = LLVMBuildLoad2(builder, LLVMInt32Type(), field, "");
    mark_invariant(format);
    replace_instruction(call, format);
  }
}

}  // namespace gpx::clc
