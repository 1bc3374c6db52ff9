#include <algorithm>
#include <set>

#include "src/compiler/clc/passes.hpp"

namespace gpx::clc {
namespace {

/// The size of OpenCL's largest type.
constexpr unsigned dynamic_local_alignment = 128;

/// Both vendors put an external array with no size after the kernel's own local memory.
Value dynamic_local_memory(Module module) {
  constexpr const char* name = "gpx_dynamic_local_memory";
  auto* memory = LLVMGetNamedGlobal(module, name);
  if (memory == nullptr) {
    memory =
        LLVMAddGlobalInAddressSpace(module, LLVMArrayType(LLVMInt8Type(), 0), name, local_space);
    LLVMSetAlignment(memory, dynamic_local_alignment);
  }
  return memory;
}

bool is_passed_as_word(const Parameter& parameter) {
  return parameter.kind == ParameterKind::local_memory || parameter.kind == ParameterKind::sampler;
}

Type passed_type(Module module, const Parameter& parameter, Type own) {
  if (is_passed_as_word(parameter)) {
    return LLVMInt32Type();
  }
  // NVPTX takes every pointer that a kernel is passed for a global one.
  const bool is_nvidia = std::string_view{LLVMGetTarget(module)}.starts_with("nvptx");
  return is_nvidia && is_pointer_into(own, constant_space) ? global_pointer() : own;
}

/// Builds what the body takes as `type`, from what the entry point was passed.
Value unpack(Module module, LLVMBuilderRef builder, ParameterKind kind, Value passed, Type type) {
  if (kind == ParameterKind::local_memory) {
    return LLVMBuildInBoundsGEP2(builder, LLVMInt8Type(), dynamic_local_memory(module), &passed, 1,
                                 "");
  }
  if (kind == ParameterKind::sampler) {
    // clang calls the same function for a constant sampler.
    return build_call(builder,
                      declare(module, "__translate_sampler_initializer", type, {LLVMInt32Type()}),
                      {passed});
  }
  if (LLVMTypeOf(passed) != type) {
    return LLVMBuildIntToPtr(builder, LLVMBuildPtrToInt(builder, passed, LLVMInt64Type(), ""), type,
                             "");
  }
  return passed;
}

/// A struct that the body takes by value would be copied once more as the body is inlined.
void take_structs_in_place(Value body) {
  for (unsigned place = 1; place <= LLVMCountParams(body); ++place) {
    LLVMRemoveEnumAttributeAtIndex(body, place, attribute_kind("byval"));
  }
}

Value make_entry_point(Module module, const KernelInfo& kernel) {
  // A new function is one that NVPTX's list of kernels does not name.
  auto* const body = add_parameters(LLVMGetNamedFunction(module, kernel.name.c_str()), {});
  set_name(body, kernel.name + "_body");
  std::vector<Type> types;
  types.reserve(kernel.parameters.size());
  for (unsigned index = 0; index < kernel.parameters.size(); ++index) {
    types.push_back(
        passed_type(module, kernel.parameters[index], LLVMTypeOf(LLVMGetParam(body, index))));
  }
  auto* const entry = declare(module, kernel.name.c_str(), LLVMVoidType(), types);
  const auto convention = LLVMGetFunctionCallConv(body);
  LLVMSetFunctionCallConv(
      entry, convention == LLVMSPIRKERNELCallConv ? unsigned{LLVMPTXKernelCallConv} : convention);
  LLVMSetVisibility(entry, LLVMGetVisibility(body));
  copy_attributes(body, entry, whole_function);
  // Of the metadata, that on arguments must go: AMD's runtime would treat images as its own.
  if (auto size = metadata_of(body, "reqd_work_group_size"); !size.empty()) {
    LLVMGlobalSetMetadata(entry, metadata_kind("reqd_work_group_size"),
                          LLVMValueAsMetadata(LLVMMDNode(size.data(), 3)));
  }
  LLVMGlobalClearMetadata(body);

  auto* const builder = builder_at_start_of(entry);
  Values arguments;
  const auto first_local =
      std::ranges::find(kernel.parameters, ParameterKind::local_memory, &Parameter::kind);
  for (unsigned index = 0; index < kernel.parameters.size(); ++index) {
    if (!is_passed_as_word(kernel.parameters[index])) {
      copy_attributes(body, entry, index + 1);
    }
    // The first offset is always 0. LLVM unrolls loops over local memory further if it knows that.
    auto* const passed = kernel.parameters.begin() + index == first_local
                             ? constant_of(LLVMInt32Type(), 0)
                             : LLVMGetParam(entry, index);
    arguments.push_back(unpack(module, builder, kernel.parameters[index].kind, passed,
                               LLVMTypeOf(LLVMGetParam(body, index))));
  }
  if (calls_to(body).empty()) {
    take_structs_in_place(body);
  }
  LLVMSetFunctionCallConv(body, LLVMCCallConv);
  for (auto* call : calls_to(body)) {
    LLVMSetInstructionCallConv(call, LLVMCCallConv);
  }
  remove_setting(body, "amdgpu-flat-work-group-size");
  force_inlining(body);
  build_call(builder, body, arguments);
  LLVMBuildRetVoid(builder);
  return entry;
}

}  // namespace

void make_entry_points(Module module, const Kernels& kernels) {
  std::set<Value> entries;
  for (const auto& kernel : read_signatures(module)) {
    auto* const entry = make_entry_point(module, kernel.info);
    if (std::ranges::count(kernels, kernel.symbol, &backend::KernelDescription::symbol) != 0) {
      entries.insert(entry);
    }
  }
  for (auto* item : definitions_in(module)) {
    // This also defines a bare `inline` function, which C99 does not, but vendors' compilers do.
    if (!entries.contains(item)) {
      make_internal(item);
    }
  }
  run_llvm_passes(module, "globaldce");
}

}  // namespace gpx::clc
