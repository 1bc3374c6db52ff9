#include "backends/opencl/platforms.hpp"

#include <algorithm>
#include <iterator>

#include "src/base/opencl_drivers.hpp"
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

/// The loader passes a call to the driver that its handle is of, even one that it did not load.
std::vector<cl_platform_id> platforms_of_vendors(const std::string& vendors) {
  std::vector<cl_platform_id> platforms;
  for (const auto& library : base::opencl_drivers_in(vendors)) {
    // A driver that does not load has no platform, as with a loader.
    if (auto* const list = reinterpret_cast<ListPlatforms>(base::open_opencl_driver(library))) {
      std::ranges::copy_if(platforms_from(list), std::back_inserter(platforms),
                           [&](auto* found) { return std::ranges::count(platforms, found) == 0; });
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
