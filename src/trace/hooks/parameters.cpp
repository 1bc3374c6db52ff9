#include "src/trace/hooks/parameters.hpp"

#include <fmt/format.h>

#include <array>
#include <map>
#include <mutex>

#include "src/base/os/files.hpp"
#include "src/base/text.hpp"
#include "src/trace/hooks/sources.hpp"

namespace gpx::trace {
namespace {

using SharedProgram = std::shared_ptr<_cl_program>;
using SharedKernel = std::shared_ptr<_cl_kernel>;

/// Builds the source with `more` after it, in the context of `model`.
SharedProgram build_again(cl_kernel model, const ProgramSource& source, const std::string& more) {
  const base::ScratchFolder headers;
  std::vector<std::string> words{"-cl-kernel-arg-info"};
  if (!source.headers.empty()) {
    source.save_headers(headers.path());
    words.push_back("-I" + headers.path().string());
  }
  // Runtimes differ in how they read quotes, so the program's own options stay as they are.
  if (source.folder != std::filesystem::current_path()) {
    for (const auto& folder : source.include_folders) {
      words.push_back("-I" + folder.string());
    }
  }
  const auto options = quoted_words(words) + " " + source.given_options;
  const auto text = source.text + "\n" + more;
  const auto* start = text.c_str();
  auto* const context =
      query<cl_context>(runtime().clGetKernelInfo, model, cl_kernel_info{CL_KERNEL_CONTEXT});
  cl_int status = CL_SUCCESS;
  auto* const program = runtime().clCreateProgramWithSource(context, 1, &start, nullptr, &status);
  check(status, "clCreateProgramWithSource");
  runtime().clBuildProgram(program, 0, nullptr, options.c_str(), nullptr, nullptr);
  return {program, runtime().clReleaseProgram};
}

/// Null if the program did not build.
SharedKernel kernel_in(const SharedProgram& program, const std::string& name) {
  auto* const kernel = runtime().clCreateKernel(program.get(), name.c_str(), nullptr);
  return kernel != nullptr ? SharedKernel{kernel, runtime().clReleaseKernel} : nullptr;
}

/// The types that every runtime has. Vectors of halves may be absent, so a typedef of one is not
/// resolved.
std::vector<std::string> built_in_types(bool has_double) {
  std::vector<std::string> names{"half"};
  for (const std::string scalar :
       {"char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "float", "double"}) {
    for (const auto* lanes : {"", "2", "3", "4", "8", "16"}) {
      if (scalar != "double" || has_double) {
        names.push_back(scalar + lanes);
      }
    }
  }
  return names;
}

/// Sets each type that is a typedef of a built-in one. Each probe is a kernel that is never run:
/// its required group size is the answer.
void resolve_typedefs(cl_kernel model, const ProgramSource& source,
                      std::map<std::string, ElementType>& types) {
  auto* const device = query<cl_device_id>(runtime().clGetProgramInfo, program_of(model),
                                           cl_program_info{CL_PROGRAM_DEVICES});
  const auto candidates =
      built_in_types(query<cl_device_fp_config>(runtime().clGetDeviceInfo, device,
                                                cl_device_info{CL_DEVICE_DOUBLE_FP_CONFIG}) != 0);
  // Programs switch precision with macros such as `#define float double`.
  std::string probes = "#undef float\n#undef double\n#undef half\n#define GPX_POSITION_OF(T) (1";
  for (std::size_t index = 0; index < candidates.size(); ++index) {
    probes +=
        fmt::format(" + {} * __builtin_types_compatible_p(T, {})", index + 1, candidates[index]);
  }
  probes += ")\n";
  for (std::size_t index = 0; const auto& [name, type] : types) {
    probes += fmt::format(
        "__kernel __attribute__((reqd_work_group_size(GPX_POSITION_OF({}), 1, 1))) "
        "void gpx_probe_{}(int gpx_unused) {{}}\n",
        name, index++);
  }
  const auto program = build_again(model, source, probes);
  for (std::size_t index = 0; auto& [name, type] : types) {
    if (const auto probe = kernel_in(program, fmt::format("gpx_probe_{}", index++))) {
      const auto position = query<std::array<std::size_t, 3>>(
          runtime().clGetKernelWorkGroupInfo, probe.get(), device,
          cl_kernel_work_group_info{CL_KERNEL_COMPILE_WORK_GROUP_SIZE})[0];
      type = position > 1 ? type_named(candidates.at(position - 2)) : type;
    }
  }
}

std::vector<Parameter> describe_parameters(cl_kernel kernel, const ProgramSource* source) {
  const auto text = [](cl_kernel of, cl_uint index, cl_kernel_arg_info name) {
    return query_text(runtime().clGetKernelArgInfo, of, index, name);
  };
  const bool builds_again = source != nullptr && text(kernel, 0, CL_KERNEL_ARG_NAME).empty();
  const auto rebuilt =
      builds_again ? kernel_in(build_again(kernel, *source, ""), name_of(kernel)) : nullptr;
  auto* const described = rebuilt ? rebuilt.get() : kernel;

  std::vector<Parameter> parameters(
      query<cl_uint>(runtime().clGetKernelInfo, kernel, cl_kernel_info{CL_KERNEL_NUM_ARGS}));
  std::vector<std::string> element_names(parameters.size());
  std::map<std::string, ElementType> unresolved;
  for (cl_uint index = 0; index < parameters.size(); ++index) {
    const auto type = text(described, index, CL_KERNEL_ARG_TYPE_NAME);
    const auto space = query<cl_uint>(runtime().clGetKernelArgInfo, described, index,
                                      cl_kernel_arg_info{CL_KERNEL_ARG_ADDRESS_QUALIFIER});
    const auto& element = element_names[index] = base::trim(base::before(type, "*"));
    auto& parameter = parameters[index];
    parameter = {.name = text(described, index, CL_KERNEL_ARG_NAME),
                 .is_buffer = type.ends_with('*') && space != CL_KERNEL_ARG_ADDRESS_LOCAL,
                 .elements = type_named(element)};
    if (parameter.is_buffer && parameter.elements.kind == ElementType::Kind::unknown) {
      unresolved[element] = {};
    }
  }
  if (source != nullptr && !unresolved.empty()) {
    resolve_typedefs(kernel, *source, unresolved);
  }
  for (std::size_t index = 0; index < parameters.size(); ++index) {
    if (const auto found = unresolved.find(element_names[index]); found != unresolved.end()) {
      parameters[index].elements = found->second;
    }
  }
  return parameters;
}

struct DescribedKernels {
  std::mutex mutex;
  std::map<std::pair<std::shared_ptr<const ProgramSource>, std::string>, std::vector<Parameter>>
      all;
};

}  // namespace

std::vector<Parameter> parameters_of(cl_kernel kernel) {
  const auto source = source_of(program_of(kernel));
  if (!source) {
    return describe_parameters(kernel, nullptr);
  }
  auto& [mutex, all] = lasting<DescribedKernels>();
  const std::scoped_lock lock{mutex};
  auto& parameters = all[{source, name_of(kernel)}];
  if (parameters.empty()) {
    parameters = describe_parameters(kernel, source.get());
  }
  return parameters;
}

}  // namespace gpx::trace
