#include "src/compiler/compile.hpp"

#include <fmt/format.h>

#include <gpx/error.hpp>

#include "src/base/text.hpp"
#include "src/code/object/code_object.hpp"
#include "src/compiler/opencl_c/pipeline.hpp"
#include "src/compiler/tool.hpp"

namespace gpx::compiler {

backend::CodeObject compile(const backend::BuildRequest& request, const std::string& target) {
  const bool is_amd = target.starts_with("gfx");
  if (!is_amd && !target.starts_with("sm_")) {
    throw InvalidArgument{
        fmt::format("unknown target {}; name one like gfx90a or sm_90", base::quote(target))};
  }
  if (request.language == Language::opencl_c) {
    return compile_opencl_c(request, target);
  }
  auto command = options_of(request, target);
  command.insert(command.begin(),
                 {is_amd ? helper_path("gpx-hiprtc-amd", "ROCm", target)
                         : helper_path("gpx-hiprtc-nvidia", "the CUDA toolkit", target),
                  target});
  return code::parse_code_object(run_tool(command, request.text, request.name, target).output);
}

}  // namespace gpx::compiler
