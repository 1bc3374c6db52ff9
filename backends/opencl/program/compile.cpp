#include "backends/opencl/program/compile.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "backends/opencl/program/build.hpp"
#include "backends/opencl/program/emulated_images.hpp"
#include "backends/opencl/program/signature.hpp"
#include "backends/opencl/program/value_types.hpp"
#include "backends/opencl/quirks.hpp"
#include "src/base/ptx_report.hpp"
#include "src/base/text.hpp"
#include "src/code/metadata/amd_metadata.hpp"
#include "src/code/metadata/nvidia_metadata.hpp"

namespace gpx::opencl {
namespace {

using Kernels = std::vector<backend::KernelDescription>;

constexpr const char* with_signatures = "-cl-kernel-arg-info";
constexpr const char* with_ptxas_report = "-cl-nv-verbose";
/// AMD hands `-I` to its code generator too, which warns that it has no use for it.
constexpr const char* without_unused_warnings = "-Wf,-Wno-unused-command-line-argument";

/// OpenCL has no query for registers or for the size of a struct, but a GPU's binary tells.
void merge_binary_metadata(Kernels& kernels, const Kernels& from_binary) {
  for (auto& kernel : kernels) {
    auto& info = kernel.info;
    const auto found =
        std::ranges::find(from_binary, kernel.symbol, &backend::KernelDescription::symbol);
    if (found == from_binary.end() || found->info.parameters.size() != info.parameters.size()) {
      continue;
    }
    info.registers = found->info.registers;
    info.spill_bytes = found->info.spill_bytes;
    for (std::size_t index = 0; index < info.parameters.size(); ++index) {
      auto& parameter = info.parameters[index];
      if (parameter.kind == ParameterKind::unknown) {
        parameter = found->info.parameters[index];
      } else if (parameter.kind == ParameterKind::value && parameter.size == 0) {
        parameter.size = found->info.parameters[index].size;
      }
    }
  }
}

BuiltProgram build_with_signatures(cl_context context, cl_device_id device,
                                   const backend::BuildRequest& request) {
  auto full = request;
  full.options.emplace_back(with_signatures);
  try {
    return build_from_source(context, device, full);
  } catch (const BuildError& error) {
    // For a kernel without parameters, NVIDIA writes signatures that its own assembler refuses.
    if (error.log().find("Parsing error near '}'") == std::string::npos) {
      throw;
    }
    return build_from_source(context, device, request);
  }
}

void add_nvidia_details(cl_context context, cl_device_id device, CompiledProgram& program) {
  auto& description = program.description;
  const auto ptx = binary_of(program.handle.get(), device);
  merge_binary_metadata(description.kernels, code::read_ptx_kernels(ptx));
  code::absorb_ptxas_report(description);
  std::vector<std::string> unreported;
  for (const auto& kernel : description.kernels) {
    if (!kernel.info.registers) {
      unreported.push_back(kernel.symbol);
    }
  }
  description.log += "\n" + base::assembler_report(ptx, unreported, [&](const std::string& part) {
                       try {
                         return build_from_binary(context, device, part, with_ptxas_report).log;
                       } catch (const Error&) {
                         return std::string{};  // The program runs without its register counts.
                       }
                     });
  code::absorb_ptxas_report(description);
}

backend::BuildRequest adapted_for(const DeviceInfo& info, backend::BuildRequest request) {
  if (request.emulates_images) {
    request = with_emulated_images(std::move(request));
  }
  if (is_amds_driver(info) && !request.include_directories.empty()) {
    request.options.insert(request.options.begin(), without_unused_warnings);
  }
  return request;
}

CompiledProgram describe_built(BuiltProgram built, cl_device_id device, const DeviceInfo& info,
                               bool emulates_images) {
  auto kernels = read_signatures(built.handle.get());
  for (auto& kernel : kernels) {
    kernel.emulates_images = emulates_images;
    std::ranges::for_each(kernel.info.parameters, restore_image_type);
  }
  if (is_amds_driver(info)) {
    merge_binary_metadata(kernels, code::read_amd_kernels(binary_of(built.handle.get(), device)));
  }
  return {std::move(built.handle), backend::ProgramDescription{.compiler = compiler_of(info),
                                                               .log = std::move(built.log),
                                                               .kernels = std::move(kernels)}};
}

}  // namespace

CompiledProgram compile(cl_context context, cl_device_id device, const DeviceInfo& info,
                        backend::BuildRequest request) {
  request = adapted_for(info, std::move(request));
  if (is_nvidias_driver(info)) {
    request.options.emplace_back(with_ptxas_report);
  }
  auto program = describe_built(build_with_signatures(context, device, request), device, info,
                                request.emulates_images);
  if (is_nvidias_driver(info)) {
    add_nvidia_details(context, device, program);
  }
  measure_value_types(context, device, request, program.description.kernels);
  return program;
}

CompiledSource compile_unit(cl_context context, cl_device_id device, const DeviceInfo& info,
                            backend::BuildRequest request) {
  request = adapted_for(info, std::move(request));
  request.options.emplace_back(with_signatures);
  auto program = compile_from_source(context, device, request);
  return {std::move(request), std::move(program)};
}

CompiledProgram link_units(cl_context context, cl_device_id device, const DeviceInfo& info,
                           const std::vector<const CompiledSource*>& units,
                           const std::vector<std::string>& options) {
  std::vector<cl_program> handles;
  std::vector<std::string> names;
  bool emulates_images = false;
  for (const auto* unit : units) {
    handles.push_back(unit->program.handle.get());
    names.push_back(unit->request.name);
    emulates_images = emulates_images || unit->request.emulates_images;
  }
  return describe_built(
      link_programs(context, device, handles, base::join(options, " "), base::join(names, " + ")),
      device, info, emulates_images);
}

std::string compiler_of(const DeviceInfo& info) {
  return fmt::format("{} {}", info.platform, info.driver_version);
}

std::string target_of(const DeviceInfo& info) {
  return info.architecture.empty()
             ? fmt::format("{} ({} {})", info.name, info.platform, info.driver_version)
             : info.architecture;
}

backend::CodeObject to_code_object(const CompiledProgram& program, cl_device_id device,
                                   const DeviceInfo& info) {
  return {.backend = "opencl",
          .target = target_of(info),
          .description = program.description,
          .code = binary_of(program.handle.get(), device)};
}

}  // namespace gpx::opencl
