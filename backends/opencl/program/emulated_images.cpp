#include "backends/opencl/program/emulated_images.hpp"

#include "backends/opencl/program/samplers.hpp"
#include "src/base/os/install_tree.hpp"
#include "src/base/text.hpp"

namespace gpx::opencl {
namespace {

/// gpx's headers need OpenCL C 1.2, which takes every older program.
bool names_older_language(const std::string& option) {
  return option == "-cl-std=CL1.0" || option == "-cl-std=CL1.1";
}

}  // namespace

backend::BuildRequest with_emulated_images(backend::BuildRequest request) {
  request.text = "#include <gpx/opencl/images.h>\n" + with_constant_samplers(request);
  request.leading_lines += 1;
  std::erase_if(request.options, names_older_language);
  request.include_directories.push_back(base::plugin_directory() / "include");
  return request;
}

void restore_image_type(Parameter& parameter) {
  const auto type = std::string{base::before(parameter.type_name, "*")};
  if (type.starts_with("gpx_image") || type == "gpx_sampler_t") {
    parameter = {.kind = type == "gpx_sampler_t" ? ParameterKind::sampler : ParameterKind::image,
                 .name = parameter.name,
                 .type_name = std::string{base::after(type, "gpx_")}};
    if (parameter.kind == ParameterKind::image) {
      // The access qualifier is lost, since gpx's header defines it away.
      parameter.qualifiers = {"global"};
    }
  }
}

}  // namespace gpx::opencl
