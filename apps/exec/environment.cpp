#include "apps/exec/environment.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>

#include <gpx/error.hpp>

#include "src/base/os/install_tree.hpp"
#include "src/base/text.hpp"

namespace gpx::exec {
namespace {

std::filesystem::path driver_path() {
  return base::plugin_directory().parent_path() / "libgpx-icd.so";
}

/// The drivers that a loader would find now, as GPX_OPENCL_VENDORS lists them.
std::string vendors_in_view() {
  const auto folder = base::environment_variable("OPENCL_VENDOR_PATH");
  const auto vendors = base::environment_variable("OCL_ICD_VENDORS")
                           .value_or(folder.value_or("/etc/OpenCL/vendors"));
  const auto libraries = base::environment_variable("OCL_ICD_FILENAMES");
  return libraries ? *libraries + ":" + vendors : vendors;
}

}  // namespace

void require_driver() {
  if (std::error_code ignored; !std::filesystem::exists(driver_path(), ignored)) {
    throw NoDevice{
        fmt::format("{} is missing; reinstall gpx", base::quote(driver_path().string()))};
  }
}

void show_only_gpx(const std::string& devices) {
  // Under another gpx-exec, the loader's variables name gpx already, and this one is set.
  setenv("GPX_OPENCL_VENDORS", vendors_in_view().c_str(), /*replace=*/0);
  setenv("GPX_ICD_DEVICES", devices.c_str(), 1);
  // ocl-icd takes a library for the first. Khronos' and CUDA's loaders find no folder there, and
  // read the second.
  setenv("OCL_ICD_VENDORS", driver_path().c_str(), 1);
  setenv("OCL_ICD_FILENAMES", driver_path().c_str(), 1);
}

}  // namespace gpx::exec
