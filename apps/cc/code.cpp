#include "apps/cc/code.hpp"

#include <elf.h>

#include <algorithm>

#include "src/inspect/inspector.hpp"

namespace gpx::cc {
namespace {

std::size_t assumed_group_size(const KernelInfo& kernel) {
  if (const auto& required = kernel.required_group_size; required.dimensions() != 0) {
    return required[0] * std::max<std::size_t>(required[1], 1) *
           std::max<std::size_t>(required[2], 1);
  }
  return kernel.max_group_size != 0 ? std::min(kernel.max_group_size, backend::usual_group_limit)
                                    : backend::usual_group_limit;
}

}  // namespace

std::vector<inspect::KernelCode> inspect_kernels(const backend::CodeObject& object) {
  std::vector<inspect::KernelCode> kernels;
  if (inspect::can_inspect(object.target)) {
    const inspect::Inspector inspector{object};
    for (const auto& kernel : object.description.kernels) {
      kernels.push_back(inspector.inspect(kernel, {assumed_group_size(kernel.info)}));
    }
  }
  return kernels;
}

bool write_code(const TargetResult& result, inspect::AssemblyFolder& folder) {
  const auto& object = result.object;
  std::string why_missing{inspect::can_inspect(object.target) ? "" : inspect::only_on_gpus};
  for (const auto& kernel : result.kernels) {
    if (kernel.assembly.empty()) {
      why_missing = kernel.why_no_assembly;
    } else {
      folder.write({result.target}, kernel);
    }
  }
  if (!result.kernels.empty() && object.code.starts_with(ELFMAG)) {
    folder.write({result.target}, "program", object.target.starts_with("gfx") ? ".co" : ".cubin",
                 object.code);
  }
  if (!why_missing.empty()) {
    cli::print_note(result.target + ": no assembly: " + why_missing);
  }
  return why_missing.empty();
}

}  // namespace gpx::cc
