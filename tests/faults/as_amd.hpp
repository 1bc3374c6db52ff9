#pragma once

#include <string>

#include "tests/support/programs.hpp"

namespace gpx::test {

/// The environment in which a program sees PoCL as an AMD GPU, through the OpenCL layer.
inline Words as_amd(const std::string& fault = "",
                    const std::string& architecture = "gfx942:sramecc+:xnack-") {
  return {"OPENCL_LAYERS=" + in_tree("libexec/gpx-tests/libgpx-opencl-layer.so"),
          "OCL_ICD_VENDORS=pocl.icd", "GPX_DEVICE=opencl", "GPX_TEST_AS_AMD=" + architecture,
          "GPX_TEST_FAULT=" + fault};
}

}  // namespace gpx::test
