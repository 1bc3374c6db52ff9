#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include <gpx/source.hpp>

#include "src/hal/interface.hpp"
#include "src/hal/kernel.hpp"

namespace gpx::backend {

struct BuildRequest {
  Language language = Language::opencl_c;
  std::string name{};
  /// The user's text, after the defines and a `#line` that restores its name and numbering.
  std::string text{};
  /// The lines of `text` before the user's first, for a compiler that ignores `#line`.
  std::size_t leading_lines = 0;
  std::vector<std::filesystem::path> include_directories{};
  /// Without `-D` and `-I`.
  std::vector<std::string> options{};
  /// The program may use images, and will get emulated ones.
  bool emulates_images = false;
};

struct ProgramDescription {
  std::string compiler{};
  std::string log{};
  std::vector<KernelDescription> kernels{};
};

/// A program compiled for one target.
struct CodeObject {
  std::string backend{};
  /// An architecture such as "gfx90a:xnack-", or else an OpenCL device and its driver.
  std::string target{};
  ProgramDescription description{};
  std::string code{};
  /// The paths of the compiler's programs and libraries. If one changes, a cached copy is stale.
  std::vector<std::string> compiler_files{};
};

class Program : public Interface {
 public:
  [[nodiscard]] virtual const ProgramDescription& description() const = 0;
  [[nodiscard]] virtual CodeObject code_object() = 0;
  /// This program, and so `description`, outlives the kernel.
  [[nodiscard]] virtual std::unique_ptr<Kernel> create_kernel(
      const KernelDescription& description) = 0;
};

}  // namespace gpx::backend
