#include "backends/opencl/program/value_types.hpp"

#include "backends/opencl/program/build.hpp"
#include "src/compiler/opencl_c/signature.hpp"

namespace gpx::opencl {
namespace {

bool needs_probe(const Parameter& parameter, bool is_asked) {
  if (parameter.kind != ParameterKind::value) {
    return is_asked && compiler::has_unresolved_elements(parameter);
  }
  // A GPU's binary may have given the size, but a small type may still be a scalar's typedef.
  return parameter.scalar == ScalarType::unknown && !parameter.type_name.empty() &&
         (is_asked || parameter.size <= sizeof(double));
}

Range required_size_of(cl_program program, cl_device_id device, const std::string& name) {
  const auto kernel = create("clCreateKernel", clCreateKernel, program, name.c_str());
  const auto [x, y, z] =
      query<backend::Extent>("clGetKernelWorkGroupInfo", clGetKernelWorkGroupInfo, kernel.get(),
                             device, cl_kernel_work_group_info{CL_KERNEL_COMPILE_WORK_GROUP_SIZE});
  return {x, y, z};
}

}  // namespace

void measure_value_types(cl_context context, cl_device_id device,
                         const backend::BuildRequest& request,
                         std::vector<backend::KernelDescription>& kernels) {
  const bool is_asked = compiler::asks_for_elements(request);
  std::vector<Parameter*> unknown;
  for (auto& kernel : kernels) {
    for (auto& parameter : kernel.info.parameters) {
      if (needs_probe(parameter, is_asked)) {
        unknown.push_back(&parameter);
      }
    }
  }
  compiler::probe_types(unknown,
                        [&](const std::string& probes, const std::vector<std::string>& names) {
                          auto pass = request;
                          pass.text += probes;
                          const auto program = build_from_source(context, device, pass).handle;
                          std::vector<Range> answers;
                          answers.reserve(names.size());
                          for (const auto& name : names) {
                            answers.push_back(required_size_of(program.get(), device, name));
                          }
                          return answers;
                        });
}

}  // namespace gpx::opencl
