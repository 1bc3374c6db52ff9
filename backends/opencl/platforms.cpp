#include "backends/opencl/platforms.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "src/base/os/files.hpp"
#include "src/base/text.hpp"

namespace gpx::opencl {
namespace {

using ListPlatforms = cl_int (*)(cl_uint, cl_platform_id*, cl_uint*);

std::vector<cl_platform_id> platforms_from(ListPlatforms list) {
  cl_uint count = 0;
  const auto status = list(0, nullptr, &count);
  if (status == CL_PLATFORM_NOT_FOUND_KHR || (status == CL_SUCCESS && count == 0)) {
    return {};
  }
  check(status, "clGetPlatformIDs");
  std::vector<cl_platform_id> platforms(count);
  check(list(count, platforms.data(), nullptr), "clGetPlatformIDs");
  return platforms;
}

/// As for ocl-icd, `vendor` is a folder of .icd files, one such file, or a library.
std::vector<std::string> libraries_in(const std::filesystem::path& vendor) {
  std::error_code ignored;
  std::set<std::filesystem::path> files;
  if (std::filesystem::is_directory(vendor, ignored)) {
    files = {std::filesystem::directory_iterator{vendor, ignored}, {}};
  } else if (vendor.extension() == ".icd") {
    files = {vendor, "/etc/OpenCL/vendors" / vendor};
  } else {
    return {vendor.string()};
  }
  std::vector<std::string> libraries;
  for (const auto& file : files) {
    if (file.extension() == ".icd" && access(file.c_str(), R_OK) == 0) {
      libraries.emplace_back(base::trim(base::clean_text(base::read_file(file))));
    }
  }
  return libraries;
}

/// A driver that does not load has no platform, as with a loader.
std::vector<cl_platform_id> platforms_of_driver(const std::string& library) {
  void* driver =
      library.empty() ? nullptr : dlopen(library.c_str(), RTLD_LAZY | RTLD_LOCAL | RTLD_NODELETE);
  auto* const address_of = reinterpret_cast<void* (*)(const char*)>(
      driver != nullptr ? dlsym(driver, "clGetExtensionFunctionAddress") : nullptr);
  auto* const list = reinterpret_cast<ListPlatforms>(
      address_of != nullptr ? address_of("clIcdGetPlatformIDsKHR") : nullptr);
  return list != nullptr ? platforms_from(list) : std::vector<cl_platform_id>{};
}

/// The loader passes a call to the driver that its handle is of, even one that it did not load.
std::vector<cl_platform_id> platforms_of_vendors(const std::string& vendors) {
  std::vector<cl_platform_id> platforms;
  for (const auto& vendor : base::split(vendors, ':')) {
    for (const auto& library : libraries_in(vendor)) {
      for (auto* const platform : platforms_of_driver(library)) {
        if (std::ranges::count(platforms, platform) == 0) {
          platforms.push_back(platform);
        }
      }
    }
  }
  return platforms;
}

}  // namespace

void start_loader() {
  cl_uint count = 0;
  clGetPlatformIDs(0, nullptr, &count);
}

std::vector<cl_platform_id> list_platforms() {
  const auto vendors = base::environment_variable("GPX_OPENCL_VENDORS");
  auto platforms = vendors ? platforms_of_vendors(*vendors) : platforms_from(clGetPlatformIDs);
  std::erase_if(platforms, [](cl_platform_id platform) { return name_of(platform) == "gpx"; });
  if (platforms.empty()) {
    throw NoDevice{
        "no OpenCL driver is installed (CL_PLATFORM_NOT_FOUND_KHR); install your GPU's, or "
        "pocl-opencl-icd for the CPU"};
  }
  return platforms;
}

std::string name_of(cl_platform_id platform) {
  return query_text(clGetPlatformInfo, platform, cl_platform_info{CL_PLATFORM_NAME});
}

}  // namespace gpx::opencl
