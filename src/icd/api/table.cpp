#include <bit>
#include <cstring>

#include <gpx/export.hpp>

#include "src/icd/api/entry.hpp"
#include "src/icd/objects/platform.hpp"

namespace gpx::icd {
namespace {

cl_int refuse_unknown_call() {
  return CL_INVALID_OPERATION;
}

/// Newer loaders know more slots than these headers do.
struct PaddedTable {
  cl_icd_dispatch known;
  std::array<void*, 64> later;
};

void* function_named(const char* name) noexcept {
  const auto is = [&](const char* known) {
    return name != nullptr && std::strcmp(name, known) == 0;
  };
  const auto& table = dispatch_table();
  if (is("clIcdGetPlatformIDsKHR")) {
    return reinterpret_cast<void*>(table.clGetPlatformIDs);
  }
  if (is("clGetKernelSubGroupInfoKHR")) {
    return reinterpret_cast<void*>(table.clGetKernelSubGroupInfoKHR);
  }
  return nullptr;
}

void* function_of_platform(cl_platform_id platform, const char* name) noexcept {
  return try_find<Platform>(platform) ? function_named(name) : nullptr;
}

PaddedTable make_table() {
  // What stays so is for Windows, or for a later version of OpenCL.
  std::array<void*, sizeof(PaddedTable) / sizeof(void*)> slots{};
  slots.fill(reinterpret_cast<void*>(refuse_unknown_call));
  auto padded = std::bit_cast<PaddedTable>(slots);

  for (const auto serve :
       {serve_absent_features, serve_buffer_commands, serve_buffers, serve_builds, serve_contexts,
        serve_devices, serve_events, serve_image_commands, serve_images, serve_kernels,
        serve_launches, serve_maps, serve_memory, serve_ordering, serve_platform, serve_programs,
        serve_queues, serve_samplers}) {
    serve(padded.known);
  }
  padded.known.clGetExtensionFunctionAddress = function_named;
  padded.known.clGetExtensionFunctionAddressForPlatform = function_of_platform;
  return padded;
}

}  // namespace

const cl_icd_dispatch& dispatch_table() {
  static const auto table = make_table();
  return table.known;
}

}  // namespace gpx::icd

/// The one function that loaders need. ocl-icd also asks it for `clGetPlatformInfo`.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" GPX_API void* clGetExtensionFunctionAddress(const char* name) {
  const auto& table = gpx::icd::dispatch_table();
  if (name != nullptr && std::strcmp(name, "clGetPlatformInfo") == 0) {
    return reinterpret_cast<void*>(table.clGetPlatformInfo);
  }
  return table.clGetExtensionFunctionAddress(name);
}
