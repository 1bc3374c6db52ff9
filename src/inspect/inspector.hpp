#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>

#include "src/code/metadata/amd_metadata.hpp"
#include "src/hal/program.hpp"
#include "src/inspect/disassembly.hpp"
#include "src/inspect/kernel_code.hpp"

namespace gpx::inspect {

/// What a launch adds to a kernel's demands.
struct LaunchShape {
  std::size_t group_size = 0;  ///< 0 if it is not known, which leaves occupancy out.
  std::size_t local_argument_bytes = 0;
};

/// Whether code for this target is that of an AMD or NVIDIA GPU.
bool can_inspect(std::string_view target);
inline constexpr std::string_view only_on_gpus =
    "gpx reads only the code of AMD's and NVIDIA's GPUs";

/// Reads one compiled program, whose `target` is an architecture.
class Inspector {
 public:
  explicit Inspector(backend::CodeObject object);

  [[nodiscard]] const backend::ProgramDescription& description() const {
    return object_.description;
  }
  /// By the user's name or the symbol. Null if there is none.
  [[nodiscard]] const backend::KernelDescription* find(std::string_view name) const;
  [[nodiscard]] KernelCode inspect(const backend::KernelDescription& kernel,
                                   const LaunchShape& launch) const;

 private:
  [[nodiscard]] bool is_amd() const { return object_.target.starts_with("gfx"); }
  void add_assembly(const std::string& symbol, KernelCode& code) const;

  backend::CodeObject object_;
  std::map<std::string, code::AmdResources> amd_resources_;
  Disassembly disassembly_;
  std::string why_no_assembly_ = "the runtime's binary has no such kernel";
};

}  // namespace gpx::inspect
