#include "src/compiler/opencl_c/lowering.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include <gpx/error.hpp>

#include "src/base/os/install_tree.hpp"
#include "src/base/text.hpp"
#include "src/code/metadata/cxx_signature.hpp"
#include "src/compiler/opencl_c/samplers.hpp"
#include "src/compiler/opencl_c/signature.hpp"
#include "src/compiler/opencl_c/toolchain.hpp"

namespace gpx::compiler {
namespace {

using backend::BuildRequest;
using backend::KernelDescription;

constexpr const char* prelude = "#include <gpx/opencl/on_hip.h>\n";

/// The user's kernels become functions that vanish into their entry points. They stay kernels in
/// name, since only a kernel may declare `__local` arrays.
constexpr const char* hide_kernels =
    "#define __kernel __kernel __attribute__((flatten, internal_linkage))\n"
    "#define kernel __kernel\n";

/// gpx's headers need OpenCL C 1.2, which takes every older program.
bool names_older_language(const std::string& option) {
  return option == "-cl-std=CL1.0" || option == "-cl-std=CL1.1";
}

/// Drops hints for one vendor's compiler, and optimisation levels and language versions at which
/// the lowering does not work.
bool is_left_out(const std::string& option) {
  return option.starts_with("-cl-nv-") || option == "-fno-alias" || option == "-cl-opt-disable" ||
         option == "-O0" || names_older_language(option);
}

bool takes_local_memory(const IrKernel& kernel) {
  return std::ranges::count(kernel.parameters, ParameterKind::local_memory, &Parameter::kind) != 0;
}

std::string spelling_of(const IrKernel& kernel, const Parameter& value) {
  if (value.type_name.find("(unnamed") == std::string::npos) {
    return value.type_name;
  }
  if (!value.type_name.starts_with("enum")) {
    throw BuildError{
        fmt::format("kernel {} does not build for HIP, since a parameter's type has no name",
                    base::quote(kernel.name)),
        value.type_name};
  }
  return "int";
}

std::string entry_point(const IrKernel& kernel, const std::string& symbol,
                        const std::string& attributes) {
  // The user may have made a macro of any of these names since the kernel.
  auto undefines = fmt::format("#undef {}\n", kernel.name);
  std::string parameters;
  std::vector<std::string> arguments;
  for (const auto& parameter : kernel.parameters) {
    const auto name = fmt::format("gpx_{}", arguments.size());
    if (parameter.kind == ParameterKind::value) {
      const auto type = spelling_of(kernel, parameter);
      undefines += fmt::format("#undef {}\n", type.substr(type.rfind(' ') + 1));
      parameters += fmt::format("{} {}, ", type, name);
    } else if (parameter.kind == ParameterKind::local_memory) {
      parameters += fmt::format("unsigned {}, ", name);
    } else {
      parameters += fmt::format(
          "{} void* {}, ",
          kernel.constant_pointers.contains(arguments.size()) ? "__constant" : "__global", name);
    }
    arguments.push_back(parameter.kind == ParameterKind::local_memory ? "gpx_local_at(" + name + ")"
                                                                      : name);
  }
  return undefines + fmt::format(
                         "__kernel __attribute__((flatten{1})) void {2}({3}gpx_grid gpx_last) {{ "
                         "{0}({4}); }}\n",
                         kernel.name, attributes, symbol, parameters, base::join(arguments));
}

/// Adds the kernel's entry points to `text`, and returns how to call them.
KernelDescription add_entry_points(std::string& text, const IrKernel& kernel, bool is_amd) {
  KernelDescription description{.info = static_cast<const KernelInfo&>(kernel),
                                .symbol = "gpx_entry_" + kernel.name,
                                .takes_grid = true};
  if (const auto& size = kernel.required_group_size; size.dimensions() != 0) {
    text +=
        entry_point(kernel, description.symbol,
                    fmt::format(", reqd_work_group_size({}, {}, {})", size[0], size[1], size[2]));
    return description;
  }
  text += entry_point(kernel, description.symbol, "");
  if (is_amd) {
    // Code that allows groups above 256 gets half the registers or fewer, so only launches with
    // such groups use it.
    description.wide_symbol = "gpx_wide_entry_" + kernel.name;
    text += entry_point(kernel, description.wide_symbol, ", amdgpu_flat_work_group_size(1, 1024)");
  }
  return description;
}

void add_compiled_metadata(KernelDescription& kernel,
                           const std::vector<KernelDescription>& compiled, bool is_amd) {
  const auto found = std::ranges::find(compiled, kernel.symbol, &KernelDescription::symbol);
  auto& info = kernel.info;
  if (found == compiled.end() || found->info.parameters.size() != info.parameters.size() + 1) {
    throw BuildError{fmt::format("the compiler lost kernel {}, or changed its parameters",
                                 base::quote(info.name)),
                     ""};
  }
  info.local_bytes = found->info.local_bytes;
  info.private_bytes = found->info.private_bytes;
  info.registers = found->info.registers;
  info.spill_bytes = found->info.spill_bytes;
  kernel.dynamic_local_start = is_amd ? info.local_bytes : 0;
  for (std::size_t index = 0; index < info.parameters.size(); ++index) {
    auto& parameter = info.parameters[index];
    parameter.size =
        parameter.kind == ParameterKind::value ? found->info.parameters[index].size : 0;
    restore_image_type(parameter);
  }
}

/// The IR resolves typedefs, but does not say how large a buffer's structs are.
void measure_elements(const Toolchain& toolchain, const BuildRequest& request,
                      std::vector<IrKernel>& kernels) {
  std::vector<Parameter*> unknown;
  for (auto& kernel : kernels) {
    for (auto& parameter : kernel.parameters) {
      if (has_unresolved_elements(parameter)) {
        unknown.push_back(&parameter);
      }
    }
  }
  probe_types(unknown, [&](const std::string& probes, const std::vector<std::string>& names) {
    auto pass = request;
    pass.text += probes;
    std::string log;
    const auto built = read_ir_kernels(toolchain.to_ir(pass, log));
    std::vector<Range> answers;
    answers.reserve(names.size());
    for (const auto& name : names) {
      answers.push_back(std::ranges::find(built, name, &IrKernel::name)->required_group_size);
    }
    return answers;
  });
}

/// A linker names no line, so the compiler is asked where the name is used.
[[noreturn]] void refuse_function(const Toolchain& toolchain, BuildRequest request,
                                  const std::string& symbol, const std::string& target) {
  const auto declaration = code::demangle(symbol);
  const auto name = declaration.empty() ? symbol : std::string{base::before(declaration, "(")};
  const auto cause =
      fmt::format("{} is not defined for {}", declaration.empty() ? symbol : declaration, target);
  request.text = fmt::format("{}#pragma GCC poison {}\n{}", prelude, name, request.text);
  std::string log = cause;
  try {
    std::ignore = toolchain.to_ir(request, log);
  } catch (const BuildError& error) {
    log = base::replace_all(error.log(), "attempt to use a poisoned identifier", cause);
  }
  throw BuildError{fmt::format("{} does not build for {}", base::quote(request.name), target), log};
}

}  // namespace

backend::CodeObject compile_opencl_c(const BuildRequest& request, const std::string& target) {
  const bool is_amd = target.starts_with("gfx");
  const auto toolchain = is_amd ? amd_toolchain(target) : nvidia_toolchain(target);
  auto user = request;
  user.text = with_constant_samplers(request);
  std::erase_if(user.options, is_left_out);
  // Vendors' compilers take `asm`, and a bare `inline`, for which C99 would emit no function.
  user.options.insert(user.options.begin(), {"-O3", "-cl-std=CL1.2", "-cl-kernel-arg-info", "-fasm",
                                             "-Xclang", "-fgnu89-inline"});

  auto pass = user;
  pass.text = prelude + user.text;
  std::string log;
  auto signatures = read_ir_kernels(toolchain->to_ir(pass, log));
  if (asks_for_elements(request)) {
    measure_elements(*toolchain, pass, signatures);
  }

  pass.options.emplace_back("-w");
  pass.text = fmt::format(
      "{}{}{}\n#line 1 \"<gpx's entry points>\"\n#undef __kernel\n#undef __global\n#undef "
      "__constant\n",
      prelude, hide_kernels, user.text);
  std::vector<KernelDescription> kernels;
  kernels.reserve(signatures.size());
  for (const auto& signature : signatures) {
    kernels.push_back(add_entry_points(pass.text, signature, is_amd));
  }
  if (is_amd && std::ranges::any_of(signatures, takes_local_memory)) {
    // Seeing no `__local` pointer, the compiler would move private arrays into that memory.
    pass.options.insert(pass.options.end(), {"-mllvm", "-disable-promote-alloca-to-lds"});
  }
  try {
    auto object = toolchain->to_code(pass);
    for (auto& kernel : kernels) {
      add_compiled_metadata(kernel, object.description.kernels, is_amd);
    }
    object.backend = "hip";
    object.target = target;
    object.description.kernels = std::move(kernels);
    object.description.log = std::move(log);
    return object;
  } catch (const UndefinedFunction& function) {
    refuse_function(*toolchain, user, function.what(), target);
  }
}

BuildRequest with_emulated_images(BuildRequest request) {
  request.text = "#define GPX_PLAIN_MEMORY_ONLY\n#include <gpx/opencl/images.h>\n" +
                 with_constant_samplers(request);
  request.leading_lines += 2;
  std::erase_if(request.options, names_older_language);
  request.include_directories.push_back(base::plugin_directory() / "include");
  return request;
}

}  // namespace gpx::compiler
