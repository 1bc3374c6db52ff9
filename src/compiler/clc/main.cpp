// gpx-clc LIBLLVM: runs gpx's passes on OpenCL C's bitcode. It reads a serialized Job from standard
// input, and writes a serialized CodeObject to standard output.
//
// An LLVM cannot read the bitcode of a newer one, so the passes must run on the LLVM of the front
// end. They use only LLVM's C interface, which is the same in every version, and are loaded here
// after the library that the caller names.

#include <dlfcn.h>

#include <cstdio>
#include <string>
#include <tuple>

#include "src/base/os/install_tree.hpp"
#include "src/compiler/clc/entry.hpp"
#include "src/compiler/tool.hpp"

int main(int argc, char** argv) {
  if (argc != 2) {
    return 2;
  }
  void* passes = nullptr;
  if (dlopen(argv[1], RTLD_LAZY | RTLD_GLOBAL) != nullptr) {
    passes = dlopen((gpx::base::plugin_directory() / "gpx-clc-passes.so").c_str(), RTLD_NOW);
  }
  if (passes == nullptr) {
    std::ignore = std::fprintf(stderr, "gpx needs the library of LLVM 15 or later (libllvm15): %s",
                               dlerror());
    return gpx::compiler::exit_library_missing;
  }
  return reinterpret_cast<decltype(&gpx_clc_run)>(dlsym(passes, "gpx_clc_run"))();
}
