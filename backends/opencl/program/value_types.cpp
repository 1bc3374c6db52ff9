#include "backends/opencl/program/value_types.hpp"

#include <fmt/core.h>

#include <bit>

#include "backends/opencl/program/build.hpp"

namespace gpx::opencl {
namespace {

// What __builtin_classify_type answers.
constexpr std::size_t integer_class = 1;
constexpr std::size_t real_class = 8;

/// A kernel that is never run: its required group size carries the answers.
std::string probe_for(std::size_t index, const std::string& type) {
  return fmt::format(
      "\n__kernel __attribute__((reqd_work_group_size(sizeof({1}), "
      "__builtin_classify_type(*({1}*)0) + 2, 1))) void gpx_probe_{0}(int unused) {{}}",
      index, type);
}

ScalarType scalar_of(std::size_t type_class, std::size_t size) {
  const auto power = std::countr_zero(size);
  if (type_class == integer_class && size <= sizeof(std::int64_t)) {
    return static_cast<ScalarType>(static_cast<int>(ScalarType::int8) + (2 * power));
  }
  return type_class == real_class
             ? static_cast<ScalarType>(static_cast<int>(ScalarType::float16) + power - 1)
             : ScalarType::unknown;
}

}  // namespace

void measure_value_types(cl_context context, cl_device_id device, backend::BuildRequest request,
                         std::vector<backend::KernelDescription>& kernels) {
  std::vector<Parameter*> unknown;
  for (auto& kernel : kernels) {
    for (auto& parameter : kernel.info.parameters) {
      // A GPU's binary may have given the size, but a small type may still be a scalar's typedef.
      if (parameter.kind == ParameterKind::value && parameter.scalar == ScalarType::unknown &&
          parameter.size <= sizeof(double) && !parameter.type_name.empty()) {
        request.text += probe_for(unknown.size(), parameter.type_name);
        unknown.push_back(&parameter);
      }
    }
  }
  if (unknown.empty()) {
    return;
  }
  try {
    const auto probes = build_from_source(context, device, request).handle;
    for (std::size_t index = 0; index < unknown.size(); ++index) {
      const auto kernel = create("clCreateKernel", clCreateKernel, probes.get(),
                                 fmt::format("gpx_probe_{}", index).c_str());
      const auto answers = query<backend::Extent>(
          "clGetKernelWorkGroupInfo", clGetKernelWorkGroupInfo, kernel.get(), device,
          cl_kernel_work_group_info{CL_KERNEL_COMPILE_WORK_GROUP_SIZE});
      unknown[index]->size = answers[0];
      unknown[index]->scalar = scalar_of(answers[1] - 2, answers[0]);
    }
  } catch (const BuildError&) {  // NOLINT(bugprone-empty-catch): the type may have no name.
  }
}

}  // namespace gpx::opencl
