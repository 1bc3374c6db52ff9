#include "backends/opencl/program/signature.hpp"

#include "src/base/text.hpp"
#include "src/hal/type_names.hpp"

namespace gpx::opencl {
namespace {

ParameterKind kind_of(cl_kernel kernel, cl_uint index, const std::string& type) {
  const auto space = try_query<cl_kernel_arg_address_qualifier>(
      clGetKernelArgInfo, kernel, index, cl_kernel_arg_info{CL_KERNEL_ARG_ADDRESS_QUALIFIER});
  const auto access = try_query<cl_kernel_arg_access_qualifier>(
      clGetKernelArgInfo, kernel, index, cl_kernel_arg_info{CL_KERNEL_ARG_ACCESS_QUALIFIER});
  if (!space) {
    return ParameterKind::unknown;
  }
  if (type == "sampler_t") {
    return ParameterKind::sampler;
  }
  if (!type.ends_with('*') &&
      access.value_or(CL_KERNEL_ARG_ACCESS_NONE) != CL_KERNEL_ARG_ACCESS_NONE) {
    return ParameterKind::image;
  }
  if (*space == CL_KERNEL_ARG_ADDRESS_LOCAL) {
    return ParameterKind::local_memory;
  }
  return *space == CL_KERNEL_ARG_ADDRESS_PRIVATE ? ParameterKind::value : ParameterKind::buffer;
}

std::vector<std::string> qualifiers_of(cl_kernel kernel, cl_uint index) {
  const auto ask = [&]<class T>(cl_kernel_arg_info key, T unknown) {
    return try_query<T>(clGetKernelArgInfo, kernel, index, key).value_or(unknown);
  };
  const auto space = ask(CL_KERNEL_ARG_ADDRESS_QUALIFIER, cl_kernel_arg_address_qualifier{});
  const auto access = ask(CL_KERNEL_ARG_ACCESS_QUALIFIER, cl_kernel_arg_access_qualifier{});
  const auto type = ask(CL_KERNEL_ARG_TYPE_QUALIFIER, cl_kernel_arg_type_qualifier{});
  std::vector<std::string> qualifiers;
  const auto add_if = [&](bool applies, const char* word) {
    if (applies) {
      qualifiers.emplace_back(word);
    }
  };
  add_if(space == CL_KERNEL_ARG_ADDRESS_GLOBAL, "global");
  add_if(space == CL_KERNEL_ARG_ADDRESS_CONSTANT, "constant");
  add_if(space == CL_KERNEL_ARG_ADDRESS_LOCAL, "local");
  add_if(access == CL_KERNEL_ARG_ACCESS_READ_ONLY, "read_only");
  add_if(access == CL_KERNEL_ARG_ACCESS_WRITE_ONLY, "write_only");
  add_if(access == CL_KERNEL_ARG_ACCESS_READ_WRITE, "read_write");
  add_if((type & CL_KERNEL_ARG_TYPE_CONST) != 0, "const");
  add_if((type & CL_KERNEL_ARG_TYPE_RESTRICT) != 0, "restrict");
  add_if((type & CL_KERNEL_ARG_TYPE_VOLATILE) != 0, "volatile");
  return qualifiers;
}

Parameter read_parameter(cl_kernel kernel, cl_uint index) {
  Parameter parameter{
      .name = query_text(clGetKernelArgInfo, kernel, index, cl_kernel_arg_info{CL_KERNEL_ARG_NAME}),
      .type_name = query_text(clGetKernelArgInfo, kernel, index,
                              cl_kernel_arg_info{CL_KERNEL_ARG_TYPE_NAME}),
      .qualifiers = qualifiers_of(kernel, index)};
  parameter.kind = kind_of(kernel, index, parameter.type_name);
  const auto element = base::replace_all(parameter.type_name, "*", "");
  if (backend::read_type_name(base::trim(element), parameter) &&
      parameter.kind == ParameterKind::value) {
    parameter.size = backend::opencl_size_of(parameter.scalar, parameter.lanes);
  }
  return parameter;
}

/// Leaves out the `__attribute__((...))` that PoCL, against the specification, puts around each.
std::string attributes_of(cl_kernel kernel) {
  const auto text = query_text(clGetKernelInfo, kernel, cl_kernel_info{CL_KERNEL_ATTRIBUTES});
  if (!text.starts_with("__attribute__")) {
    return std::string{base::trim(text)};
  }
  const auto packed = base::replace_all(text, " ", "");
  const auto inner = std::string{base::after(packed, "__attribute__((")};
  return base::replace_all(inner.substr(0, inner.rfind("))")), "))__attribute__((", " ");
}

}  // namespace

std::vector<backend::KernelDescription> read_signatures(cl_program program) {
  std::vector<backend::KernelDescription> kernels;
  const auto names =
      query_text(clGetProgramInfo, program, cl_program_info{CL_PROGRAM_KERNEL_NAMES});
  for (const auto& name : base::split(names, ';')) {
    if (name.empty()) {
      continue;
    }
    const auto kernel = create("clCreateKernel", clCreateKernel, program, name.c_str());
    const auto count = query<cl_uint>("clGetKernelInfo", clGetKernelInfo, kernel.get(),
                                      cl_kernel_info{CL_KERNEL_NUM_ARGS});
    kernels.push_back(
        {.info = {.name = name, .attributes = attributes_of(kernel.get())}, .symbol = name});
    for (cl_uint index = 0; index < count; ++index) {
      kernels.back().info.parameters.push_back(read_parameter(kernel.get(), index));
    }
  }
  return kernels;
}

}  // namespace gpx::opencl
