#pragma once

#include <memory>

#include <gpx/program.hpp>

#include "src/hal/program.hpp"
#include "src/runtime/device/device_state.hpp"
#include "src/runtime/program/variants.hpp"

namespace gpx::detail {

struct ProgramState : Resource<backend::Program> {
  static constexpr const char* noun = "program";
  using Resource::Resource;

  bool is_from_cache = false;
  bool uses_cache = true;
  Variants variants;
};

struct CompiledUnitState : Resource<backend::Unit> {
  static constexpr const char* noun = "compiled unit";
  using Resource::Resource;
};

/// Builds it, or finds it in the cache on disk.
std::unique_ptr<backend::Program> build_specialization(const ProgramState& program,
                                                       const backend::Specialization& wanted);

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
