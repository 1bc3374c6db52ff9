#include <algorithm>

#include "src/base/text.hpp"
#include "src/compiler/clc/passes.hpp"
#include "src/hal/type_names.hpp"

namespace gpx::clc {
namespace {

/// In argument metadata, every target numbers the address spaces as SPIR does.
constexpr std::uint64_t spir_private = 0;
constexpr std::uint64_t spir_local = 3;

ParameterKind kind_of(std::uint64_t space, std::string_view base_type) {
  if (base_type == "sampler_t") {
    return ParameterKind::sampler;
  }
  if (base_type.starts_with("image") && base_type.ends_with("_t")) {
    return ParameterKind::image;
  }
  if (space == spir_private) {
    return ParameterKind::value;
  }
  return space == spir_local ? ParameterKind::local_memory : ParameterKind::buffer;
}

/// A struct is passed as a pointer, with an attribute that names its type.
Type value_type_of(Value kernel, unsigned index) {
  for (const auto* name : {"byval", "byref"}) {
    if (auto* attribute = LLVMGetEnumAttributeAtIndex(kernel, index + 1, attribute_kind(name))) {
      return LLVMGetTypeAttributeValue(attribute);
    }
  }
  return LLVMTypeOf(LLVMGetParam(kernel, index));
}

Parameter read_parameter(Value kernel, unsigned index) {
  const auto item = [&](const char* kind) { return metadata_of(kernel, kind).at(index); };
  // This has no typedefs, so "float4" reads "float __attribute__((ext_vector_type(4)))".
  const auto base_type = text_of(item("kernel_arg_base_type"));
  Parameter parameter{
      .kind = kind_of(LLVMConstIntGetZExtValue(item("kernel_arg_addr_space")), base_type),
      .name = text_of(item("kernel_arg_name")),
      .type_name = text_of(item("kernel_arg_type"))};
  if (parameter.kind == ParameterKind::image || parameter.kind == ParameterKind::sampler) {
    parameter.type_name = base_type;
    return parameter;
  }
  const auto scalar = base::before(base::before(base_type, " __attribute__"), "*");
  const auto lanes = base::before(base::after(base_type, "ext_vector_type("), ")");
  backend::read_type_name(std::string{scalar}.append(lanes), parameter);
  if (parameter.kind == ParameterKind::value) {
    parameter.size = size_of(LLVMGetGlobalParent(kernel), value_type_of(kernel, index));
  }
  return parameter;
}

bool is_kernel(Value function) {
  const auto convention = LLVMGetFunctionCallConv(function);
  return LLVMIsDeclaration(function) == 0 &&
         (convention == LLVMAMDGPUKERNELCallConv || convention == LLVMSPIRKERNELCallConv ||
          convention == LLVMPTXKernelCallConv);
}

}  // namespace

Kernels read_signatures(Module module) {
  Kernels kernels;
  for (auto* function : functions_of(module)) {
    if (!is_kernel(function)) {
      continue;
    }
    KernelInfo info{.name = name_of(function)};
    for (unsigned index = 0; index < LLVMCountParams(function); ++index) {
      info.parameters.push_back(read_parameter(function, index));
    }
    if (const auto size = metadata_of(function, "reqd_work_group_size"); size.size() == 3) {
      info.required_group_size = {LLVMConstIntGetZExtValue(size[0]),
                                  LLVMConstIntGetZExtValue(size[1]),
                                  LLVMConstIntGetZExtValue(size[2])};
    }
    kernels.push_back({.info = info, .symbol = info.name, .can_split_grid = true});
  }
  return kernels;
}

bool has_program_variables(Module module) {
  return std::ranges::any_of(variables_of(module), [](Value variable) {
    return is_pointer_into(LLVMTypeOf(variable), global_space) &&
           LLVMIsGlobalConstant(variable) == 0 && !name_of(variable).starts_with("llvm.") &&
           LLVMGetFirstUse(variable) != nullptr;
  });
}

}  // namespace gpx::clc
