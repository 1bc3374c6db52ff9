#pragma once

#include <memory>
#include <string>
#include <vector>

#include "src/compiler/tool.hpp"
#include "src/hal/program.hpp"

namespace gpx::compiler {

/// One vendor's compilers, before and after gpx-clc. A function throws Unsupported, with the name
/// of the package, if it needs something that is not installed.
class Toolchain : public backend::Interface {
 public:
  /// The front end. Returns bitcode that is not optimised, and the warnings.
  [[nodiscard]] virtual ToolOutput to_bitcode(const backend::BuildRequest& request) const = 0;
  /// The LLVM that reads that bitcode, as a name or a path for `dlopen`.
  [[nodiscard]] virtual std::string llvm_library() const = 0;
  /// The bitcode libraries that follow gpx's work-item and image functions.
  [[nodiscard]] virtual std::vector<std::string> libraries() const = 0;
  /// Turns what gpx-clc made into code that HIP loads, with what the compiler reports of each
  /// kernel. Errors call the program `name`.
  [[nodiscard]] virtual backend::CodeObject to_code(const backend::CodeObject& lowered,
                                                    const std::string& name) const = 0;
};

std::unique_ptr<Toolchain> amd_toolchain(const std::string& target);
std::unique_ptr<Toolchain> nvidia_toolchain(const std::string& target);

}  // namespace gpx::compiler
