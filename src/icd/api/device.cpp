#include <gpx/version.hpp>

#include "src/icd/api/device_queries.hpp"
#include "src/icd/api/entry.hpp"
#include "src/icd/objects/platform.hpp"

namespace gpx::icd {
namespace {

// Programs choose their kernels by these, so they are the words of the vendor's own OpenCL.
std::string vendor_name(const DeviceInfo& info) {
  const auto own = std::ranges::find(info.properties, "CL_DEVICE_VENDOR", &DeviceProperty::name);
  if (own != info.properties.end()) {
    return std::get<std::string>(own->value);
  }
  return info.vendor == Vendor::amd ? "Advanced Micro Devices, Inc." : "NVIDIA Corporation";
}

MaybeAnswer query_identity(Device& device, cl_device_info name) {
  const auto& info = device.info();
  switch (name) {
    case CL_DEVICE_TYPE:
      return device.type();
    case CL_DEVICE_NAME:
      return device.is_gpu_of(Vendor::amd) ? info.architecture : info.name;
    case CL_DEVICE_VENDOR:
      return vendor_name(info);
    case CL_DEVICE_VENDOR_ID:
      return static_cast<cl_uint>(
          device.number({"CL_DEVICE_VENDOR_ID"}, info.vendor == Vendor::amd ? 0x1002 : 0x10de));
    case CL_DEVICE_PLATFORM:
      return Platform::instance().handle();
    case CL_DEVICE_PROFILE:
      return "FULL_PROFILE";
    case CL_DEVICE_VERSION:
      return "OpenCL 3.0 gpx on " + info.backend;
    case CL_DEVICE_NUMERIC_VERSION:
      return cl_version{CL_MAKE_VERSION(3, 0, 0)};
    case CL_DRIVER_VERSION:
      // Programs key their stored binaries by it, so it names the runtime too.
      return std::string{version()} + " (" + info.backend + " " + info.driver_version + ")";
    case CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED:
      return "v0000-01-01-00";  // The form that the specification asks for, with no true date.
    case CL_DEVICE_PARENT_DEVICE:
      return cl_device_id{};
    case CL_DEVICE_REFERENCE_COUNT:
      return cl_uint{1};
    default:
      return std::nullopt;
  }
}

Answer query_device(cl_device_id handle, cl_device_info name) {
  const auto device = find<Device>(handle);
  for (const auto query : {query_identity, query_limit, query_feature, query_vendor_attribute}) {
    if (auto answer = query(*device, name)) {
      return std::move(*answer);
    }
  }
  refuse_query(name);
}

/// Whole devices are not counted.
void retain_or_release_device(cl_device_id device) {
  find<Device>(device);
}

}  // namespace

void serve_devices(cl_icd_dispatch& table) {
  GPX_SERVE(clGetDeviceInfo, query_device);
  GPX_SERVE(clRetainDevice, retain_or_release_device);
  table.clReleaseDevice = table.clRetainDevice;
  table.clRetainDeviceEXT = table.clRetainDevice;
  table.clReleaseDeviceEXT = table.clRetainDevice;
}

}  // namespace gpx::icd
