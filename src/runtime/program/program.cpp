#include <fmt/format.h>

#include <algorithm>

#include "src/base/text.hpp"
#include "src/runtime/launch/grid.hpp"
#include "src/runtime/program/program_state.hpp"

namespace gpx {

detail::KernelState::KernelState(std::shared_ptr<ProgramState> owner,
                                 const backend::KernelDescription& compiled)
    : program{std::move(owner)},
      kernel{program->device(), program->object().create_kernel(compiled)},
      description{compiled} {
  kernel.object().query(description.info);
}

Program detail::make_program(std::shared_ptr<DeviceState> device,
                             std::unique_ptr<backend::Program> program, bool is_from_cache) {
  auto state = std::make_shared<ProgramState>(std::move(device), std::move(program));
  state->is_from_cache = is_from_cache;
  return Access::wrap<Program>(std::move(state));
}

bool Program::is_from_cache() const {
  return state_of(*this).is_from_cache;
}

Kernel Program::kernel(std::string_view name) const {
  const auto& program = detail::Access::shared_state(*this);
  const auto& kernels = program->object().description().kernels;
  const auto is_named = [&](const auto& kernel) {
    return kernel.info.name == name || kernel.symbol == name;
  };
  const auto found = std::ranges::find_if(kernels, is_named);
  if (found == kernels.end()) {
    throw InvalidArgument{fmt::format("the program has no kernel {}; it has {}", base::quote(name),
                                      kernels.empty() ? "none" : base::join(kernel_names()))};
  }
  if (std::ranges::count_if(kernels, is_named) > 1) {
    throw InvalidArgument{fmt::format("kernel {} is overloaded; name one by its symbol, such as {}",
                                      base::quote(name), found->symbol)};
  }
  return detail::Access::wrap<Kernel>(std::make_shared<detail::KernelState>(program, *found));
}

std::vector<std::string> Program::kernel_names() const {
  std::vector<std::string> names;
  for (const auto& kernel : state_of(*this).object().description().kernels) {
    names.push_back(kernel.info.name);
  }
  std::ranges::sort(names);
  return names;
}

std::string Program::log() const {
  return state_of(*this).object().description().log;
}

std::string Program::compiler() const {
  return state_of(*this).object().description().compiler;
}

const KernelInfo& Kernel::info() const& {
  return state_of(*this).description.info;
}

Range Kernel::group_size_for(const Range& global) const {
  return detail::choose_group_size(state_of(*this).device().info(), info(), global);
}

}  // namespace gpx
