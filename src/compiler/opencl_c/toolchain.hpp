#pragma once

#include <memory>
#include <stdexcept>
#include <string>

#include "src/hal/interface.hpp"
#include "src/hal/program.hpp"

namespace gpx::compiler {

/// The program calls a function that nothing defines.
struct UndefinedFunction : std::runtime_error {
  /// `what()` is its symbol.
  using std::runtime_error::runtime_error;
};

/// A vendor's way from OpenCL C to code. Failures are thrown as BuildError or Unsupported.
class Toolchain : public backend::Interface {
 public:
  /// LLVM IR as text, not optimised. Adds the compiler's warnings to `log`.
  [[nodiscard]] virtual std::string to_ir(const backend::BuildRequest& request,
                                          std::string& log) const = 0;
  /// The kernels are described as the machine code has them.
  [[nodiscard]] virtual backend::CodeObject to_code(const backend::BuildRequest& request) const = 0;
};

std::unique_ptr<Toolchain> amd_toolchain(const std::string& target);
std::unique_ptr<Toolchain> nvidia_toolchain(const std::string& target);

}  // namespace gpx::compiler
