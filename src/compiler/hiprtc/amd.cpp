#include "src/code/metadata/amd_metadata.hpp"
#include "src/compiler/hiprtc/platform.hpp"

namespace gpx::compiler::platform {

std::vector<std::string> options_for(const std::string& target) {
  return {"--offload-arch=" + target};
}

void collect(hiprtcProgram program, backend::CodeObject& object) {
  object.code = read_output(program, hiprtcGetCodeSize, hiprtcGetCode);
  object.description.kernels = code::read_amd_kernels(object.code);
  object.description.compiler = "hiprtc, " + code::read_amd_compiler(object.code);
}

}  // namespace gpx::compiler::platform
