#include <fmt/format.h>

#include "src/code/metadata/nvidia_metadata.hpp"
#include "src/compiler/hiprtc/platform.hpp"

namespace gpx::compiler::platform {

std::vector<std::string> options_for(const std::string& target) {
  // Without --no-cache, a hit in the driver's cache would skip ptxas and its report.
  return {"--gpu-architecture=" + target, "--ptxas-options=-v",
#if CUDA_VERSION >= 12090
          "--no-cache"
#endif
  };
}

void collect(hiprtcProgram program, backend::CodeObject& object) {
  // hiprtc gives PTX here. Take the cubin, which loads at once, even under a driver older than the
  // toolkit.
  object.code = read_output(program, nvrtcGetCUBINSize, nvrtcGetCUBIN);
  object.ptx = read_output(program, hiprtcGetCodeSize, hiprtcGetCode);
  object.description.kernels = code::read_ptx_kernels(object.ptx);
  code::absorb_ptxas_report(object.description);
  int major = 0;
  int minor = 0;
  check(hiprtcVersion(&major, &minor), "hiprtcVersion");
  object.description.compiler = fmt::format("hiprtc, NVRTC {}.{}", major, minor);
}

}  // namespace gpx::compiler::platform
