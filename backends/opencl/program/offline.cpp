#include "backends/opencl/program/offline.hpp"

#include <array>
#include <tuple>

#include "backends/opencl/program/build.hpp"
#include "backends/opencl/program/compile.hpp"
#include "src/code/request/includes.hpp"
#include "src/hal/target.hpp"

namespace gpx::opencl {
namespace {

/// The runtime lists architectures that its compiler does not know, and only a build tells which.
void require_compiler(cl_context context, cl_device_id device, const std::string& target) {
  try {
    std::ignore = build_from_source(context, device, {.text = "kernel void empty(int unused) {}"});
  } catch (const BuildError&) {
    throw Unsupported{"AMD's OpenCL lists " + target + ", but builds no kernel for it"};
  }
}

}  // namespace

OfflineDevices::OfflineDevices(const std::vector<cl_platform_id>& platforms) {
  for (auto* const platform : platforms) {
    const std::array<cl_context_properties, 5> properties{
        CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(platform),
        CL_CONTEXT_OFFLINE_DEVICES_AMD, 1, 0};
    Owned<cl_context> context{
        clCreateContextFromType(properties.data(), CL_DEVICE_TYPE_ALL, nullptr, nullptr, nullptr)};
    if (!context) {
      continue;
    }
    for (auto* const device : query_list<cl_device_id>(clGetContextInfo, context.get(),
                                                       cl_context_info{CL_CONTEXT_DEVICES})) {
      // A runtime that overlooks the property gives its usual devices. A "generic" one stands for a
      // family, and building for it ends the process.
      if (const auto name = query_text(clGetDeviceInfo, device, cl_device_info{CL_DEVICE_NAME});
          name.starts_with("gfx") && name.find("generic") == std::string::npos) {
        devices_.emplace(name, device);
      }
    }
    if (!devices_.empty()) {
      context_ = std::move(context);
      return;
    }
  }
}

std::vector<std::string> OfflineDevices::targets() const {
  std::vector<std::string> names;
  names.reserve(devices_.size());
  for (const auto& [name, device] : devices_) {
    names.push_back(name);
  }
  return names;
}

backend::CodeObject OfflineDevices::compile(const backend::BuildRequest& request,
                                            const std::string& target) const {
  auto* const device = devices_.at(target);
  const DeviceInfo info{
      .platform = "AMD's OpenCL",
      .driver_version = query_text(clGetDeviceInfo, device, cl_device_info{CL_DRIVER_VERSION}),
      .architecture = target};
  auto adapted = request;
  adapted.emulates_images = backend::lacks_image_hardware(target) && code::may_use_images(request);
  try {
    return to_code_object(opencl::compile(context_.get(), device, info, adapted), device, info);
  } catch (const BuildError&) {
    require_compiler(context_.get(), device, target);
    throw;
  }
}

}  // namespace gpx::opencl
