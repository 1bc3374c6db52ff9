#include "src/base/opencl_drivers.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <set>

#include "src/base/os/files.hpp"
#include "src/base/os/install_tree.hpp"
#include "src/base/text.hpp"

namespace gpx::base {
namespace {

constexpr const char* system_vendors = "/etc/OpenCL/vendors";

std::vector<std::string> libraries_in(const std::filesystem::path& vendor) {
  std::error_code ignored;
  std::set<std::filesystem::path> files;
  if (std::filesystem::is_directory(vendor, ignored)) {
    files = {std::filesystem::directory_iterator{vendor, ignored}, {}};
  } else if (vendor.extension() == ".icd") {
    files = {vendor, system_vendors / vendor};
  } else {
    return {vendor.string()};
  }
  std::vector<std::string> libraries;
  for (const auto& file : files) {
    if (file.extension() == ".icd" && access(file.c_str(), R_OK) == 0) {
      libraries.emplace_back(trim(clean_text(read_file(file))));
    }
  }
  return libraries;
}

}  // namespace

std::string opencl_vendors() {
  // Under gpx-exec, the loader's own variables name gpx.
  if (auto earlier = environment_variable("GPX_OPENCL_VENDORS")) {
    return std::move(*earlier);
  }
  const auto folder = environment_variable("OPENCL_VENDOR_PATH").value_or(system_vendors);
  const auto vendors = environment_variable("OCL_ICD_VENDORS").value_or(folder);
  const auto libraries = environment_variable("OCL_ICD_FILENAMES");
  return libraries ? *libraries + ":" + vendors : vendors;
}

std::vector<std::string> opencl_drivers_in(const std::string& vendors) {
  std::vector<std::string> all;
  for (const auto& vendor : split(vendors, ':')) {
    const auto libraries = libraries_in(vendor);
    all.insert(all.end(), libraries.begin(), libraries.end());
  }
  std::erase(all, "");
  return all;
}

void* open_opencl_driver(const std::string& library) {
  void* driver = dlopen(library.c_str(), RTLD_LAZY | RTLD_LOCAL | RTLD_NODELETE);
  auto* const address_of = reinterpret_cast<void* (*)(const char*)>(
      driver != nullptr ? dlsym(driver, "clGetExtensionFunctionAddress") : nullptr);
  return address_of != nullptr ? address_of("clIcdGetPlatformIDsKHR") : nullptr;
}

std::vector<std::string> environment_for_only(const std::filesystem::path& driver) {
  // ocl-icd takes a library for the first. Khronos' and CUDA's loaders find no folder there, and
  // read the second.
  return {"OCL_ICD_VENDORS=" + driver.string(), "OCL_ICD_FILENAMES=" + driver.string()};
}

std::filesystem::path own_opencl_driver() {
  return plugin_directory().parent_path() / "libgpx-icd.so";
}

}  // namespace gpx::base
