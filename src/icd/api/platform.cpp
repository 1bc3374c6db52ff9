#include "src/icd/objects/platform.hpp"

#include <gpx/version.hpp>

#include "src/icd/api/entry.hpp"

namespace gpx::icd {
namespace {

void list_platforms(cl_uint capacity, cl_platform_id* platforms, cl_uint* count) {
  require(platforms != nullptr || count != nullptr, CL_INVALID_VALUE, "nothing is asked for");
  give_list({Platform::instance().handle()}, capacity, platforms, count);
}

Answer query_platform(cl_platform_id platform, cl_platform_info name) {
  Platform::named_by(platform);
  switch (name) {
    case CL_PLATFORM_NAME:
    case CL_PLATFORM_VENDOR:
      return "gpx";
    case CL_PLATFORM_PROFILE:
      return "FULL_PROFILE";
    case CL_PLATFORM_VERSION:
      return "OpenCL 3.0 gpx " + std::string{version()};
    case CL_PLATFORM_NUMERIC_VERSION:
      return cl_version{CL_MAKE_VERSION(3, 0, 0)};
    case CL_PLATFORM_EXTENSIONS:
      return "cl_khr_icd";
    case CL_PLATFORM_EXTENSIONS_WITH_VERSION:
      return with_version({"cl_khr_icd"}, CL_MAKE_VERSION(1, 0, 0));
    case CL_PLATFORM_HOST_TIMER_RESOLUTION:
      return cl_ulong{0};
    case CL_PLATFORM_ICD_SUFFIX_KHR:
      return "GPX";
    default:
      refuse_query(name);
  }
}

void list_devices(cl_platform_id platform, cl_device_type type, cl_uint capacity,
                  cl_device_id* devices, cl_uint* count) {
  auto& owner = Platform::named_by(platform);
  require(devices != nullptr ? capacity != 0 : count != nullptr, CL_INVALID_VALUE,
          "nothing is asked for");
  if (count != nullptr) {
    *count = 0;  // Programs read it even after CL_DEVICE_NOT_FOUND.
  }
  give_list(handles_of(owner.devices_of(type)), capacity, devices, count);
}

// Compilers run in processes of their own, so there is never one to unload.
void unload_compiler() {}

void unload_platform_compiler(cl_platform_id platform) {
  find<Platform>(platform);
}

}  // namespace

void serve_platform(cl_icd_dispatch& table) {
  GPX_SERVE(clGetPlatformIDs, list_platforms);
  GPX_SERVE(clGetPlatformInfo, query_platform);
  GPX_SERVE(clGetDeviceIDs, list_devices);
  GPX_SERVE(clUnloadCompiler, unload_compiler);
  GPX_SERVE(clUnloadPlatformCompiler, unload_platform_compiler);
}

}  // namespace gpx::icd
