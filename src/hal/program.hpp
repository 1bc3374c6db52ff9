#pragma once

#include <cstdint>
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
  /// OpenCL C on HIP: the formats and strings of `printf`.
  std::vector<std::string> printf_strings{};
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

  // OpenCL C on HIP keeps what a Specialization is built from. Each may be empty.
  /// The user's program as bitcode, if a kernel can specialize its images.
  std::string source_module{};
  /// The bitcode that comgr is given, but allowing large groups, if a kernel can widen.
  std::string wide_module{};
  std::vector<std::string> options{};

  /// On NVIDIA, what `code` was assembled from. Empty if `code` is PTX itself.
  std::string ptx{};
};

/// Another build of a program, which is made when a launch first needs it.
struct Specialization {
  /// The one kernel that is built for its images. If empty, all are built, and only widened.
  std::string kernel{};
  bool is_wide = false;
  bool emulates_images = false;
  /// With emulated images: the `format_code` of each image and the bits of each sampler, in the
  /// order of the parameters.
  std::vector<std::uint32_t> constants{};
};

/// A source that is compiled but not linked.
class Unit : public Interface {
 public:
  [[nodiscard]] virtual std::string log() const = 0;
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
