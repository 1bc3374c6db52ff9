#include "src/compiler/opencl_c/lowering.hpp"

#include "src/base/os/install_tree.hpp"
#include "src/compiler/opencl_c/samplers.hpp"

namespace gpx::compiler {
namespace {

/// gpx's headers need OpenCL C 1.2, which takes every older program.
bool names_older_language(const std::string& option) {
  return option == "-cl-std=CL1.0" || option == "-cl-std=CL1.1";
}

}  // namespace

backend::BuildRequest with_emulated_images(backend::BuildRequest request) {
  request.text = "#include <gpx/opencl/images.h>\n" +
                 with_constant_samplers(request);
  request.leading_lines += 1;
  std::erase_if(request.options, names_older_language);
  request.include_directories.push_back(base::plugin_directory() / "include");
  return request;
}

}  // namespace gpx::compiler
