#include "src/compiler/opencl_c/features.hpp"

#include "src/base/text.hpp"

namespace gpx::compiler {

std::vector<std::string> extensions_of(std::string_view target) {
  std::vector<std::string> extensions{"cl_khr_3d_image_writes",
                                      "cl_khr_byte_addressable_store",
                                      "cl_khr_fp64",
                                      "cl_khr_global_int32_base_atomics",
                                      "cl_khr_global_int32_extended_atomics",
                                      "cl_khr_int64_base_atomics",
                                      "cl_khr_int64_extended_atomics",
                                      "cl_khr_local_int32_base_atomics",
                                      "cl_khr_local_int32_extended_atomics"};
  if (target.starts_with("gfx")) {
    extensions.emplace_back("cl_khr_fp16");
  }
  return extensions;
}

std::vector<std::string> feature_options(std::string_view target) {
  return {"-Xclang", "-cl-ext=+" + base::join(extensions_of(target), ",+")};
}

}  // namespace gpx::compiler
