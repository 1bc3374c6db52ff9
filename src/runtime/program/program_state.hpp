#pragma once

#include <memory>

#include <gpx/program.hpp>

#include "src/hal/program.hpp"
#include "src/runtime/device/device_state.hpp"

namespace gpx::detail {

struct ProgramState : Resource<backend::Program> {
  static constexpr const char* noun = "program";
  using Resource::Resource;

  bool is_from_cache = false;
};

Program make_program(std::shared_ptr<DeviceState> device, std::unique_ptr<backend::Program> program,
                     bool is_from_cache = false);

struct KernelState {
  static constexpr const char* noun = "kernel";

  KernelState(std::shared_ptr<ProgramState> owner, const backend::KernelDescription& compiled);

  [[nodiscard]] DeviceState& device() const { return *kernel.device(); }

  std::shared_ptr<ProgramState> program;
  Resource<backend::Kernel> kernel;
  backend::KernelDescription description;
};

}  // namespace gpx::detail
