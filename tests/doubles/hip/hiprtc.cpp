// AMD's own hiprtc compiles first, so its errors and metadata are real. Then clang compiles the
// same source for the host. One program a process, as in gpx's helper.

#include <dlfcn.h>
#include <fmt/format.h>
#include <hip/hiprtc.h>

#include <gpx/export.hpp>

#include "src/base/os/files.hpp"
#include "src/base/os/process.hpp"
#include "src/code/metadata/amd_metadata.hpp"
#include "src/code/metadata/cxx_signature.hpp"
#include "tests/doubles/hip/code.hpp"
#include "tests/doubles/hip/runtime.hpp"

#define REAL(function) reinterpret_cast<decltype(&(function))>(dlsym(RTLD_NEXT, #function))

namespace {

using namespace gpx;

struct Build {
  std::string source;
  std::string code;
};

Build& current() {
  static Build build;
  return build;
}

std::string compile_for_host(std::string source, std::string_view for_gpu,
                             std::span<const char*> options) {
  for (auto& kernel : code::read_amd_kernels(for_gpu)) {
    code::read_cxx_signature(kernel);
    source += fmt::format("\nextern \"C\" void invoke_{}(void** a) {{ double_invoke(&{}, a); }}",
                          kernel.symbol, kernel.info.name);
  }
  const auto library = base::create_scratch_file();
  library.let_children_inherit();
  std::vector<std::string> command{
      HOST_COMPILER, "-xc++",    "-O1",          "-w", "-shared",      "-fPIC", "-nostdinc",
      "-nostdlib++", "-include", DEVICE_PRELUDE, "-o", library.path(), "-"};
  std::ranges::copy_if(options, std::back_inserter(command), [](std::string_view option) {
    return !option.starts_with("--offload-arch");
  });
  // The double may need a newer libstdc++ than the one that clang loads.
  const auto result =
      base::run_process({.command = command, .environment = {"LD_PRELOAD="}}, source);
  if (result.status.code != 0) {
    doubles::die(result.errors.c_str());
  }
  return base::read_file(library.path());
}

}  // namespace

GPX_API hiprtcResult hiprtcCreateProgram(hiprtcProgram* program, const char* source,
                                         const char* name, int count, const char** headers,
                                         const char** names) {
  current().source = source;
  return REAL(hiprtcCreateProgram)(program, source, name, count, headers, names);
}

GPX_API hiprtcResult hiprtcCompileProgram(hiprtcProgram program, int count, const char** options) {
  const auto result = REAL(hiprtcCompileProgram)(program, count, options);
  if (result == HIPRTC_SUCCESS) {
    std::size_t size = 0;
    REAL(hiprtcGetCodeSize)(program, &size);
    std::string code(size, '\0');
    REAL(hiprtcGetCode)(program, code.data());
    const auto for_gpu = doubles::elf_at(code.data());
    current().code =
        std::string{for_gpu} +
        compile_for_host(current().source, for_gpu, {options, static_cast<std::size_t>(count)});
  }
  return result;
}

GPX_API hiprtcResult hiprtcGetCodeSize(hiprtcProgram /*program*/, std::size_t* size) {
  *size = current().code.size();
  return HIPRTC_SUCCESS;
}

GPX_API hiprtcResult hiprtcGetCode(hiprtcProgram /*program*/, char* code) {
  current().code.copy(code, current().code.size());
  return HIPRTC_SUCCESS;
}
