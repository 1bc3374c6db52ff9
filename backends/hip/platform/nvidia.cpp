#include <dlfcn.h>
#include <fmt/format.h>

#include "backends/hip/cupti/entry.hpp"
#include "backends/hip/platform/platform.hpp"
#include "src/base/os/install_tree.hpp"

namespace gpx::hip::platform {
namespace {

std::string version_from(hipError_t (*function)(int*), const char* name) {
  int version = 0;
  check(function(&version), name);
  return fmt::format("CUDA {}.{}", version / 1000, version % 1000 / 10);
}

}  // namespace

void describe(const hipDeviceProp_t& properties, DeviceInfo& info) {
  info.vendor = Vendor::nvidia;
  info.platform = "HIP on NVIDIA";
  info.runtime_version = fmt::format("HIP {}.{} on {}", HIP_VERSION_MAJOR, HIP_VERSION_MINOR,
                                     version_from(hipRuntimeGetVersion, "hipRuntimeGetVersion"));
  info.driver_version = version_from(hipDriverGetVersion, "hipDriverGetVersion");
  info.architecture = fmt::format("sm_{}{}", properties.major, properties.minor);
}

bool has_priorities(int device) {
  int value = 0;
  return cudaDeviceGetAttribute(&value, cudaDevAttrStreamPrioritiesSupported, device) ==
             cudaSuccess &&
         value != 0;
}

bool has_images(int /*device*/) {
  return true;
}

backend::Extent max_image_size(int device, ImageKind kind) {
  const auto limit = [&](cudaDeviceAttr attribute) {
    int value = 0;
    check(hipCUDAErrorTohipError(cudaDeviceGetAttribute(&value, attribute, device)),
          "cudaDeviceGetAttribute");
    return static_cast<std::size_t>(value);
  };
  // No texture's limit is below that of the surface.
  switch (kind) {
    case ImageKind::image1d:
      return {limit(cudaDevAttrMaxSurface1DWidth), 1, 1};
    case ImageKind::image1d_array:
      return {limit(cudaDevAttrMaxSurface1DLayeredWidth),
              limit(cudaDevAttrMaxSurface1DLayeredLayers), 1};
    case ImageKind::image2d_array:
      return {limit(cudaDevAttrMaxSurface2DLayeredWidth),
              limit(cudaDevAttrMaxSurface2DLayeredHeight),
              limit(cudaDevAttrMaxSurface2DLayeredLayers)};
    default:
      // A buffer's texture may start before the buffer.
      return {limit(cudaDevAttrMaxTexture1DLinearWidth) - limit(cudaDevAttrTextureAlignment), 1, 1};
  }
}

unsigned surface_array_flags() {
  return hipArraySurfaceLoadStore;
}

backend::ImageCopyLimits image_copy_limits() {
  return {};
}

bool copies_layers_as_slices() {
  return true;
}

bool would_overrun(const std::byte* /*start*/, std::size_t /*bytes*/) {
  return false;
}

void adapt_copy(hipMemcpy3DParms& /*copy*/) {}

Capture capture_support() {
  return Capture::everything;
}

std::unique_ptr<backend::Counters> open_counters(int device) {
  const auto path = base::plugin_directory() / "gpx-cupti.so";
  if (std::error_code ignored; !std::filesystem::exists(path, ignored)) {
    throw Unsupported{"gpx was built without hardware counters, which need CUPTI 12.6 or later"};
  }
  void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
  void* entry = library != nullptr ? dlsym(library, "gpx_cupti_create") : nullptr;
  if (entry == nullptr) {
    throw Unsupported{
        fmt::format("hardware counters need CUPTI, which cannot be loaded ({})", dlerror())};
  }
  return std::unique_ptr<backend::Counters>{
      reinterpret_cast<decltype(&gpx_cupti_create)>(entry)(device)};
}

std::string explain_no_device() {
  return fmt::format("CUDA sees no NVIDIA GPU with a driver for CUDA {}", CUDA_VERSION / 1000);
}

}  // namespace gpx::hip::platform
