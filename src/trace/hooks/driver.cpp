#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>
#include <span>

#include <gpx/export.hpp>

#include "src/base/opencl_drivers.hpp"
#include "src/trace/hooks/log.hpp"
#include "src/trace/hooks/runtime.hpp"

namespace gpx::trace {
namespace {

cl_icd_dispatch runtimes_own;

cl_icd_dispatch& table_of(cl_platform_id platform) {
  return **reinterpret_cast<cl_icd_dispatch**>(platform);
}

std::string platform_text(cl_platform_id platform, cl_platform_info name) {
  return query_text(table_of(platform).clGetPlatformInfo, platform, name);
}

/// An older runtime has a shorter table.
std::size_t table_bytes(const std::string& version) {
  if (version >= "OpenCL 3") {
    return sizeof(cl_icd_dispatch);
  }
  if (version >= "OpenCL 2.1") {
    return offsetof(cl_icd_dispatch, clSetProgramReleaseCallback);
  }
  return version >= "OpenCL 2" ? offsetof(cl_icd_dispatch, clGetKernelSubGroupInfoKHR)
                               : offsetof(cl_icd_dispatch, clCreateFromGLTexture);
}

cl_platform_id find_platform() {
  for (const auto& library : settings().drivers) {
    auto* const list = reinterpret_cast<cl_api_clGetPlatformIDs>(base::open_opencl_driver(library));
    std::array<cl_platform_id, 16> platforms{};
    cl_uint count = 0;
    if (list == nullptr || list(platforms.size(), platforms.data(), &count) != CL_SUCCESS) {
      continue;
    }
    for (auto* platform :
         std::span{platforms}.first(std::min<std::size_t>(count, platforms.size()))) {
      if (platform_text(platform, CL_PLATFORM_NAME) == settings().platform_name &&
          platform_text(platform, CL_PLATFORM_VERSION).starts_with(settings().platform_version)) {
        return platform;
      }
    }
  }
  throw std::runtime_error{"the platform " + settings().platform_name + " does not load in it"};
}

/// The table may lie in memory that the dynamic linker has made read-only.
void make_writable(void* start, std::size_t bytes) {
  const auto into_page =
      reinterpret_cast<std::uintptr_t>(start) % static_cast<std::size_t>(getpagesize());
  if (mprotect(static_cast<char*>(start) - into_page, into_page + bytes, PROT_READ | PROT_WRITE) !=
      0) {
    throw std::runtime_error{"the runtime's dispatch table cannot be changed"};
  }
}

void install_hooks(cl_platform_id platform) {
  auto& shared = table_of(platform);
  const auto bytes = table_bytes(platform_text(platform, CL_PLATFORM_VERSION));
  std::memcpy(&runtimes_own, &shared, bytes);
  auto table = runtimes_own;
  show_one_device(table, platform);
  if (settings().inspects_launches()) {
    track_sources(table);
    track_arguments(table);
    track_activity(table);
  }
  if (settings().times_commands) {
    profile_all_queues(table);
    time_commands(table);
  }
  if (settings().inspects_launches() || settings().saves_binaries) {
    inspect_launches(table);
  }
  if (settings().traces_calls) {
    trace_calls(table);
  }
  // A driver with a tag in these two asks newer loaders to keep a table of their own.
  table.clGetPlatformIDs = [](cl_uint, cl_platform_id*, cl_uint*) { return CL_INVALID_OPERATION; };
  table.clUnloadCompiler = [] { return CL_SUCCESS; };
  make_writable(&shared, bytes);
  std::memcpy(&shared, &table, bytes);
}

cl_int list_platforms(cl_uint capacity, cl_platform_id* platforms, cl_uint* count) noexcept {
  static auto* const watched = [] {
    cl_platform_id hooked = nullptr;
    quietly("the program got no device", [&] {
      start_log();
      auto* const platform = find_platform();
      install_hooks(platform);
      hooked = platform;
    });
    return hooked;
  }();
  if (count != nullptr) {
    *count = watched != nullptr ? 1 : 0;
  }
  if (platforms != nullptr && capacity != 0) {
    *platforms = watched;
  }
  return watched != nullptr ? CL_SUCCESS : CL_PLATFORM_NOT_FOUND_KHR;
}

cl_int query_platform(cl_platform_id platform, cl_platform_info name, std::size_t capacity,
                      void* value, std::size_t* size) noexcept {
  return runtime().clGetPlatformInfo(platform, name, capacity, value, size);
}

}  // namespace

const Settings& settings() {
  static const auto* const given = new Settings{Settings::from_environment()};
  return *given;
}

const cl_icd_dispatch& runtime() {
  return runtimes_own;
}

}  // namespace gpx::trace

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" GPX_API void* clGetExtensionFunctionAddress(const char* name) {
  if (std::strcmp(name, "clIcdGetPlatformIDsKHR") == 0) {
    return reinterpret_cast<void*>(gpx::trace::list_platforms);
  }
  if (std::strcmp(name, "clGetPlatformInfo") == 0) {
    return reinterpret_cast<void*>(gpx::trace::query_platform);
  }
  // A loader passes on the names that end in the platform's suffix.
  const auto own = gpx::trace::runtime().clGetExtensionFunctionAddress;
  return own != nullptr ? own(name) : nullptr;
}
