#include <llvm-c/DebugInfo.h>
#include <llvm-c/Linker.h>

#include <algorithm>
#include <cstdio>
#include <tuple>

#include "src/base/os/files.hpp"
#include "src/base/os/process.hpp"
#include "src/base/text.hpp"
#include "src/code/object/code_object.hpp"
#include "src/compiler/clc/entry.hpp"
#include "src/compiler/clc/passes.hpp"

namespace gpx::clc {
namespace {

using compiler::Job;

Module link_user_modules(const Job& job) {
  auto* const module = parse_bitcode(job.modules.at(0));
  for (std::size_t index = 1; index < job.modules.size(); ++index) {
    LLVMLinkModules2(module, parse_bitcode(job.modules[index]));
  }
  LLVMStripModuleDebugInfo(module);
  return module;
}

/// "clang 15.0.6"
std::string front_end_of(Module module) {
  Values names(LLVMGetNamedMetadataNumOperands(module, "llvm.ident"));
  LLVMGetNamedMetadataOperands(module, "llvm.ident", names.data());
  const auto name = names.empty() ? "" : text_of(LLVMGetOperand(names.front(), 0));
  return std::string{"clang "}.append(base::before(base::after(name, "version "), " "));
}

bool takes_images(const backend::KernelDescription& kernel) {
  return std::ranges::count(kernel.info.parameters, ParameterKind::image, &Parameter::kind) != 0;
}

void lower(Module module, const Job& job, backend::CodeObject& object) {
  const auto& specialization = job.specialization;
  auto& kernels = object.description.kernels;
  if (!specialization.kernel.empty()) {
    std::erase_if(kernels,
                  [&](const auto& kernel) { return kernel.symbol != specialization.kernel; });
  } else if (std::ranges::any_of(kernels, takes_images) && !has_program_variables(module)) {
    object.source_module = to_bitcode(module);
  }
  for (auto& kernel : kernels) {
    kernel.emulates_images = takes_images(kernel) && specialization.emulates_images;
    kernel.takes_texture_images = takes_images(kernel) && !specialization.emulates_images;
    kernel.can_specialize_images = takes_images(kernel) && !object.source_module.empty();
  }
  object.description.printf_strings = lower_printf(module);
  make_entry_points(module, kernels);
  complete_samplers(module);
  link_libraries(module, job.libraries);
  fold_options(module, job);
  if (!specialization.constants.empty()) {
    specialize_images(module, kernels.at(0), specialization.constants);
  } else {
    share_image_functions(module);
  }
  load_image_formats(module);
  pass_hidden_arguments(module, kernels);
  verify(module);
}

backend::CodeObject do_job(const Job& job) {
  auto* const module = link_user_modules(job);
  backend::CodeObject object{.description =
                                 backend::ProgramDescription{.compiler = front_end_of(module),
                                                             .kernels = read_signatures(module)}};
  if (job.product == Job::Product::signatures) {
    return object;
  }
  lower(module, job, object);
  if (job.product == Job::Product::text) {
    object.code = LLVMPrintModuleToString(module);
  } else if (job.target.starts_with("gfx")) {
    emit_for_amd(module, job, object);
  } else {
    object.code = emit_for_nvidia(module, job, object.description.kernels);
  }
  return object;
}

}  // namespace
}  // namespace gpx::clc

int gpx_clc_run() {
  using namespace gpx;
  try {
    const auto output = base::init_child_process();
    output.write(code::serialize(clc::do_job(compiler::parse_job(base::read_file("/dev/stdin")))));
    return 0;
  } catch (const std::exception& error) {
    std::ignore = std::fputs(error.what(), stderr);
    return 1;
  }
}
