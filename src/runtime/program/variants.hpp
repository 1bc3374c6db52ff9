#pragma once

#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include <gpx/argument.hpp>

#include "src/hal/program.hpp"
#include "src/runtime/fast_paths/path_log.hpp"

namespace gpx::detail {

struct KernelState;
struct ProgramState;

/// The other builds of a program's kernels: for groups above 256 on AMD, and for the formats and
/// samplers of emulated images. Each is made when a launch first needs it, and lasts as long as
/// the program.
class Variants {
 public:
  /// False for most kernels, which then always run as they were built.
  static bool may_apply_to(const backend::KernelDescription& kernel) {
    return kernel.can_widen || kernel.takes_texture_images || kernel.can_specialize_images;
  }

  /// The build of `kernel` that is to run `launch`, whose arguments were bound from `arguments`.
  backend::Kernel& choose(const KernelState& kernel, const backend::Launch& launch,
                          std::span<const Argument> arguments, PathLog& paths);

 private:
  struct Variant {
    backend::Specialization specialization;
    /// The launch that brings this to 0 builds the kernel.
    std::size_t launches_to_wait = 0;
    /// Null until then, and if there is no compiler.
    std::shared_ptr<KernelState> kernel{};
  };

  const KernelState* for_images(const KernelState& kernel, const backend::Launch& launch,
                                std::span<const Argument> arguments, bool is_wide, PathLog& paths);
  const KernelState& widened(const KernelState& kernel);

  std::mutex mutex_;
  /// By the kernel's symbol.
  std::unordered_map<std::string, std::vector<Variant>> for_images_;
  std::unordered_map<std::string, std::shared_ptr<KernelState>> widened_;
  std::shared_ptr<ProgramState> wide_program_;
};

}  // namespace gpx::detail
