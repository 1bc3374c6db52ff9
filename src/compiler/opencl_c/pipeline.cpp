#include "src/compiler/opencl_c/pipeline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include <gpx/error.hpp>

#include "src/base/text.hpp"
#include "src/code/metadata/cxx_signature.hpp"
#include "src/code/object/code_object.hpp"
#include "src/compiler/clc/job.hpp"
#include "src/compiler/opencl_c/features.hpp"
#include "src/compiler/opencl_c/installed.hpp"
#include "src/compiler/opencl_c/signature.hpp"
#include "src/compiler/opencl_c/toolchain.hpp"
#include "src/hal/target.hpp"

namespace gpx::compiler {
namespace {

using backend::BuildRequest;
using backend::CodeObject;
using backend::KernelDescription;

/// Hints for one vendor's compiler, optimisation levels at which a bare `inline` function has no
/// body, and language versions that 1.2 takes in.
bool is_kept_from_clang(const std::string& option) {
  return option.starts_with("-cl-nv-") || option == "-fno-alias" || option == "-cl-opt-disable" ||
         option == "-O0" || option == "-cl-std=CL1.0" || option == "-cl-std=CL1.1";
}

/// clang warns of a pragma for an unknown extension, and gpx's sub-group extensions are unknown to
/// it. So the warning is kept only under `-Werror`, for a program that names none of those.
bool wants_pragmas_checked(const BuildRequest& request) {
  return std::ranges::count(request.options, "-Werror") != 0 &&
         request.text.find("cl_khr_subgroup") == std::string::npos;
}

void add_compiled_metadata(KernelDescription& kernel,
                           const std::vector<KernelDescription>& compiled) {
  const auto found = std::ranges::find(compiled, kernel.symbol, &KernelDescription::symbol);
  auto& info = kernel.info;
  if (found == compiled.end() ||
      found->info.parameters.size() != info.parameters.size() + kernel.hidden_arguments.size()) {
    throw BuildError{fmt::format("the compiler lost kernel {}, or changed its parameters",
                                 base::quote(info.name)),
                     ""};
  }
  info.local_bytes = found->info.local_bytes;
  info.private_bytes = found->info.private_bytes;
  info.registers = found->info.registers;
  info.spill_bytes = found->info.spill_bytes;
}

class Pipeline {
 public:
  /// Errors call the program `name`.
  Pipeline(std::string target, std::string name)
      : target_{std::move(target)}, name_{std::move(name)} {}

  [[nodiscard]] BitcodeUnit compile(const BuildRequest& request) const {
    auto adapted = request;
    std::erase_if(adapted.options, is_kept_from_clang);
    // Vendors' compilers take `asm`. HIP's groups are always uniform.
    auto options = feature_options(target_);
    options.insert(options.end(),
                   {"-O3", "-cl-std=CL1.2", "-cl-kernel-arg-info", "-cl-uniform-work-group-size",
                    "-fasm", "-Xclang", "-disable-llvm-passes", "-include", "gpx/opencl/on_hip.h"});
    if (!wants_pragmas_checked(request)) {
      options.emplace_back("-Wno-ignored-pragmas");
    }
    adapted.options.insert(adapted.options.begin(), options.begin(), options.end());
    auto [bitcode, log] = to_bitcode(adapted);
    return {request, std::move(bitcode), std::move(log)};
  }

  [[nodiscard]] CodeObject link(const std::vector<BitcodeUnit>& units,
                                const std::vector<std::string>& options) const {
    try {
      return link_as_they_are(units, options);
    } catch (const BuildError& error) {
      const auto rest = base::after(base::after(error.log(), "error: undefined "), "symbol: ");
      if (rest.empty()) {
        throw;
      }
      try {
        return link_as_they_are(with_gnu_inline(units), options);
      } catch (const BuildError&) {
        refuse_undefined(units, std::string{base::before(rest, "\n")});
      }
    }
  }

  /// A maths option holds for the built-in functions if every unit has it. Exactness holds if any
  /// has.
  [[nodiscard]] Job job_for(const std::vector<BitcodeUnit>& units) const {
    Job job{.specialization = {.emulates_images = backend::lacks_image_hardware(target_)}};
    for (const auto& unit : units) {
      job.modules.push_back(unit.bitcode);
      job.specialization.emulates_images |= unit.request.emulates_images;
      for (const auto& option : unit.request.options) {
        const auto has_it = [&](const BitcodeUnit& other) {
          return std::ranges::count(other.request.options, option) != 0;
        };
        if (read_maths_options({option}, target_).has_exact_divide_and_sqrt ||
            (&unit == &units.front() && std::ranges::all_of(units, has_it))) {
          job.options.push_back(option);
        }
      }
    }
    return job;
  }

  [[nodiscard]] CodeObject run_clc(Job job) const {
    const std::string vendor = is_amd() ? "amd" : "nvidia";
    job.target = target_;
    job.libraries = toolchain_->libraries();
    job.libraries.insert(
        job.libraries.begin(),
        {builtins_library(vendor + "-launch"),
         builtins_library(vendor +
                          (job.specialization.emulates_images ? "-emulated-images" : "-images"))});
    const auto llvm = toolchain_->llvm_library();
    auto object = code::parse_code_object(
        run_tool({clc_path(), llvm}, serialize(job), name_, target_).output);
    object.options = job.options;
    object.compiler_files = job.libraries;
    object.compiler_files.push_back(llvm);
    return object;
  }

  [[nodiscard]] CodeObject to_code(CodeObject object) const {
    auto compiled = toolchain_->to_code(object, name_);
    for (auto& kernel : object.description.kernels) {
      add_compiled_metadata(kernel, compiled.description.kernels);
    }
    object.backend = "hip";
    object.target = target_;
    object.description.compiler = std::move(compiled.description.compiler);
    object.code = std::move(compiled.code);
    object.ptx = std::move(compiled.ptx);
    object.compiler_files.insert(object.compiler_files.end(), compiled.compiler_files.begin(),
                                 compiled.compiler_files.end());
    return object;
  }

 private:
  [[nodiscard]] bool is_amd() const { return target_.starts_with("gfx"); }

  [[nodiscard]] CodeObject link_as_they_are(const std::vector<BitcodeUnit>& units,
                                            const std::vector<std::string>& options) const {
    auto job = job_for(units);
    job.options.insert(job.options.end(), options.begin(), options.end());
    auto object = to_code(run_clc(job));
    for (const auto& unit : units) {
      object.description.log += unit.log;
      if (asks_for_elements(unit.request)) {
        measure_elements(unit.request, object.description.kernels);
      }
    }
    return object;
  }

  /// Newer versions of clang leave out the body of a bare `inline` function that is `noinline`.
  /// By GNU C89's rules they keep it, but drop that of an `extern inline` one.
  [[nodiscard]] std::vector<BitcodeUnit> with_gnu_inline(std::vector<BitcodeUnit> units) const {
    for (auto& unit : units) {
      unit.request.options.insert(unit.request.options.end(), {"-Xclang", "-fgnu89-inline"});
      unit = compile(unit.request);
    }
    return units;
  }

  [[nodiscard]] ToolOutput to_bitcode(BuildRequest request) const {
    try {
      return toolchain_->to_bitcode(request);
    } catch (const BuildError& error) {
      if (error.log().find("gpx/opencl/media_ops.h") == std::string::npos ||
          error.log().find("previous") == std::string::npos) {
        throw;
      }
    }
    // The program has its own `amd_bitalign` or the like, which clashes with gpx's declarations.
    request.options.emplace_back("-DGPX_WITHOUT_MEDIA_OPS");
    return toolchain_->to_bitcode(request);
  }

  [[nodiscard]] std::string clc_path() const {
    return helper_path("gpx-clc", "clang-15 and llvm-15-dev", target_);
  }

  /// Bitcode does not say how large a buffer's structs are.
  void measure_elements(const BuildRequest& request,
                        std::vector<KernelDescription>& kernels) const {
    std::vector<Parameter*> unknown;
    for (auto& kernel : kernels) {
      for (auto& parameter : kernel.info.parameters) {
        if (has_unresolved_elements(parameter)) {
          unknown.push_back(&parameter);
        }
      }
    }
    probe_types(unknown, [&](const std::string& probes, const std::vector<std::string>& names) {
      auto probing = request;
      probing.text += probes;
      const auto built =
          run_clc({.product = Job::Product::signatures, .modules = {compile(probing).bitcode}})
              .description.kernels;
      std::vector<Range> answers;
      answers.reserve(names.size());
      for (const auto& name : names) {
        answers.push_back(
            std::ranges::find(built, name, &KernelDescription::symbol)->info.required_group_size);
      }
      return answers;
    });
  }

  /// A linker names no line, so the compiler is asked where the name is used.
  [[noreturn]] void refuse_undefined(const std::vector<BitcodeUnit>& units,
                                     const std::string& symbol) const {
    const auto declaration = code::demangle(symbol);
    const auto name = declaration.empty() ? symbol : std::string{base::before(declaration, "(")};
    const auto cause = fmt::format("{} is not defined for {}",
                                   declaration.empty() ? symbol : declaration, target_);
    std::string log;
    for (const auto& unit : units) {
      auto request = unit.request;
      request.text = fmt::format("#pragma GCC poison {}\n{}", name, request.text);
      try {
        std::ignore = compile(request);
      } catch (const BuildError& error) {
        log += base::replace_all(error.log(), "attempt to use a poisoned identifier", cause) + "\n";
      }
    }
    throw BuildError{fmt::format("{} does not build for {}", base::quote(name_), target_),
                     log.empty() ? cause : std::string{base::trim(log)}};
  }

  std::string target_;
  std::string name_;
  std::unique_ptr<Toolchain> toolchain_ =
      is_amd() ? amd_toolchain(target_) : nvidia_toolchain(target_);
};

}  // namespace

BitcodeUnit compile_unit(const BuildRequest& request, const std::string& target) {
  return Pipeline{target, request.name}.compile(request);
}

CodeObject link_units(const std::vector<BitcodeUnit>& units,
                      const std::vector<std::string>& options, const std::string& target) {
  std::vector<std::string> names(units.size());
  std::ranges::transform(units, names.begin(), [](const auto& unit) { return unit.request.name; });
  return Pipeline{target, base::join(names, " + ")}.link(units, options);
}

CodeObject compile_opencl_c(const BuildRequest& request, const std::string& target) {
  const Pipeline pipeline{target, request.name};
  return pipeline.link({pipeline.compile(request)}, {});
}

std::string lower_to_text(const BuildRequest& request, const std::string& target,
                          const backend::Specialization& wanted) {
  const Pipeline pipeline{target, request.name};
  auto job = pipeline.job_for({pipeline.compile(request)});
  job.product = Job::Product::text;
  job.specialization = wanted;
  return pipeline.run_clc(job).code;
}

CodeObject specialize(const CodeObject& object, const backend::Specialization& wanted,
                      const std::string& target) {
  const Pipeline pipeline{target, wanted.kernel.empty() ? "the program" : wanted.kernel};
  if (!wanted.kernel.empty()) {
    auto lowered = pipeline.run_clc(
        {.modules = {object.source_module}, .options = object.options, .specialization = wanted});
    lowered.wide_module.clear();
    return pipeline.to_code(std::move(lowered));
  }
  CodeObject wide{
      .description = object.description, .code = object.wide_module, .options = object.options};
  for (auto& kernel : wide.description.kernels) {
    kernel.can_widen = false;
  }
  return pipeline.to_code(std::move(wide));
}

}  // namespace gpx::compiler
