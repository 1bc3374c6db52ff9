#include "src/compiler/opencl_c/installed.hpp"

#include <fmt/format.h>

#include "src/base/os/install_tree.hpp"
#include "src/base/os/process.hpp"
#include "src/base/text.hpp"

namespace gpx::compiler {

std::optional<std::string> llvm_library_of(const std::string& program) {
  // The dynamic loader then lists "NAME => PATH (ADDRESS)", and does not run the program.
  const auto loaded =
      base::run_process({.command = {program}, .environment = {"LD_TRACE_LOADED_OBJECTS=1"}});
  const auto place =
      base::before(base::after(base::after(loaded.output, "\tlibLLVM"), "=> "), "\n");
  const auto end = place.rfind(" (0x");
  return end != std::string_view::npos ? std::optional{std::string{place.substr(0, end)}}
                                       : std::nullopt;
}

std::string llvm_library_for_clang(const std::string& clang) {
  return llvm_library_of(clang).value_or(fmt::format("libLLVM-{}.so", oldest_llvm));
}

std::optional<std::string> chosen_clang(const char* variable) {
  const auto chosen = base::environment_variable(variable);
  return chosen ? base::find_program(*chosen).value_or(*chosen) : chosen;
}

std::string builtins_library(const std::string& name) {
  return base::plugin_directory() / "builtins" / (name + ".bc");
}

}  // namespace gpx::compiler
