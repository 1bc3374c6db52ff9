#include <algorithm>
#include <array>
#include <bit>

#include "src/base/text.hpp"
#include "src/compiler/clc/passes.hpp"
#include "src/hal/type_names.hpp"

namespace gpx::clc {
namespace {

/// In argument metadata, every target numbers the address spaces as SPIR does.
constexpr std::uint64_t spir_private = 0;
constexpr std::uint64_t spir_local = 3;
constexpr std::array spir_space_names{"private", "global", "constant", "local"};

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

/// `access` and `of_type` are clang's words, such as "none" and "restrict const".
std::vector<std::string> qualifiers_of(std::uint64_t space, const std::string& access,
                                       const std::string& of_type) {
  std::vector<std::string> qualifiers;
  if (space != spir_private && space < spir_space_names.size()) {
    qualifiers.emplace_back(spir_space_names.at(space));
  }
  if (access != "none") {
    qualifiers.push_back(access);
  }
  for (const auto* word : {"const", "restrict", "volatile"}) {
    if (of_type.find(word) != std::string::npos) {
      qualifiers.emplace_back(word);
    }
  }
  return qualifiers;
}

Parameter read_parameter(Value kernel, unsigned index) {
  const auto item = [&](const char* kind) { return metadata_of(kernel, kind).at(index); };
  // This has no typedefs, so "float4" reads "float __attribute__((ext_vector_type(4)))".
  const auto base_type = text_of(item("kernel_arg_base_type"));
  const auto space = LLVMConstIntGetZExtValue(item("kernel_arg_addr_space"));
  Parameter parameter{.kind = kind_of(space, base_type),
                      .name = text_of(item("kernel_arg_name")),
                      .type_name = text_of(item("kernel_arg_type")),
                      .qualifiers = qualifiers_of(space, text_of(item("kernel_arg_access_qual")),
                                                  text_of(item("kernel_arg_type_qual")))};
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

/// The metadata of `vec_type_hint` is a value of the type, and whether that is signed.
std::string hinted_type(Module module, const Values& hint) {
  auto* const type = LLVMTypeOf(hint.at(0));
  const bool is_vector = LLVMGetTypeKind(type) == LLVMVectorTypeKind;
  auto* const scalar = is_vector ? LLVMGetElementType(type) : type;
  const auto width = static_cast<std::size_t>(std::countr_zero(size_of(module, scalar)));
  std::string name;
  if (LLVMGetTypeKind(scalar) == LLVMIntegerTypeKind) {
    name = LLVMConstIntGetZExtValue(hint.at(1)) != 0 ? "" : "u";
    name += std::array{"char", "short", "int", "long"}.at(width);
  } else {
    name = std::array{"half", "float", "double"}.at(width - 1);
  }
  return is_vector ? name + std::to_string(LLVMGetVectorSize(type)) : name;
}

std::string attributes_of(Value kernel) {
  std::vector<std::string> attributes;
  for (const std::string name : {"reqd_work_group_size", "work_group_size_hint"}) {
    std::vector<std::string> sizes;
    for (auto* size : metadata_of(kernel, name)) {
      sizes.push_back(std::to_string(LLVMConstIntGetZExtValue(size)));
    }
    if (!sizes.empty()) {
      attributes.push_back(name + "(" + base::join(sizes, ",") + ")");
    }
  }
  if (const auto hint = metadata_of(kernel, "vec_type_hint"); !hint.empty()) {
    attributes.push_back("vec_type_hint(" + hinted_type(LLVMGetGlobalParent(kernel), hint) + ")");
  }
  return base::join(attributes, " ");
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
    KernelInfo info{.name = name_of(function), .attributes = attributes_of(function)};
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
