#include "src/inspect/inspector.hpp"

#include <algorithm>

#include <gpx/error.hpp>

#include "src/base/text.hpp"
#include "src/code/metadata/elf.hpp"

namespace gpx::inspect {
namespace {

constexpr std::size_t warp_size = 32;

/// docs/opencl-on-hip.md names the launches that need another build.
bool is_rebuilt_for(const backend::KernelDescription& kernel, const LaunchShape& launch) {
  return (kernel.can_widen && launch.group_size > backend::usual_group_limit) ||
         (kernel.can_specialize_images && kernel.emulates_images);
}

}  // namespace

bool can_inspect(std::string_view target) {
  return target.starts_with("gfx") || target.starts_with("sm_");
}

Inspector::Inspector(backend::CodeObject object)
    : object_{std::move(object)}, amd_resources_{code::read_amd_resources(object_.code)} {
  if (!is_amd()) {
    disassembly_ = Disassembly::of_ptx(object_.ptx.empty() ? object_.code : object_.ptx);
  } else if (!amd_resources_.empty()) {
    try {
      disassembly_ = Disassembly::of_amd_code(object_.code, object_.target);
    } catch (const Unsupported& error) {
      why_no_assembly_ = error.what();
    }
  }
}

const backend::KernelDescription* Inspector::find(std::string_view name) const {
  const auto& kernels = object_.description.kernels;
  const auto found = std::ranges::find_if(kernels, [&](const auto& kernel) {
    return kernel.info.name == name || kernel.symbol == name;
  });
  return found != kernels.end() ? &*found : nullptr;
}

void Inspector::add_assembly(const std::string& symbol, KernelCode& code) const {
  const auto symbols = disassembly_.reached_from(symbol);
  for (const auto& reached : symbols) {
    code.assembly += (code.assembly.empty() ? "" : "\n") + disassembly_.text_of(reached);
  }
  for (const auto& function : code::read_elf_functions(object_.code)) {
    if (function.name == symbol || std::ranges::count(symbols, function.name) != 0) {
      code.code_bytes = code.code_bytes.value_or(0) + function.code.size();
    }
  }
  if (symbols.empty()) {
    code.why_no_assembly = why_no_assembly_;
  } else if (is_amd()) {
    code.instructions = count_amd_instructions(code.assembly);
  } else {
    code.instructions = count_ptx_instructions(code.assembly);
    code.costly_instructions = count_costly_ptx_instructions(code.assembly);
  }
}

KernelCode Inspector::inspect(const backend::KernelDescription& kernel,
                              const LaunchShape& launch) const {
  const auto& info = kernel.info;
  KernelCode code{
      .name = info.name,
      .instruction_set = std::string{is_amd() ? base::before(object_.target, ":") : "PTX"},
      .registers = info.registers,
      .spill_bytes = info.spill_bytes,
      .private_bytes = info.private_bytes,
      .local_bytes = info.local_bytes + launch.local_argument_bytes,
      .is_rebuilt = is_rebuilt_for(kernel, launch)};
  if (!is_amd()) {
    code.wave_size = warp_size;
  } else if (amd_resources_.contains(kernel.symbol)) {
    const auto& amd = amd_resources_.at(kernel.symbol);
    code.accumulator_registers = amd.accumulator_registers;
    code.scalar_registers = amd.scalar_registers;
    code.private_bytes = amd.private_bytes;
    code.local_bytes = amd.local_bytes + launch.local_argument_bytes;
    code.wave_size = amd.wave_size;
  }
  if (launch.group_size != 0) {
    code.group_size = launch.group_size;
  }
  if (code.registers) {
    code.occupancy =
        occupancy_of({*code.registers, code.scalar_registers.value_or(0), *code.local_bytes,
                      launch.group_size, code.wave_size.value_or(0)},
                     object_.target);
  }
  add_assembly(kernel.symbol, code);
  return code;
}

}  // namespace gpx::inspect
