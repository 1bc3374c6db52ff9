#include <algorithm>
#include <array>

#include "src/trace/hooks/hook.hpp"

namespace gpx::trace {
namespace {

cl_platform_id watched_platform = nullptr;

/// The arm's device if it has that type, or else null.
cl_device_id device_of_type(cl_device_type type) noexcept {
  std::array<cl_device_id, 256> devices{};
  runtime().clGetDeviceIDs(watched_platform, CL_DEVICE_TYPE_ALL, devices.size(), devices.data(),
                           nullptr);
  auto* const device = settings().device < devices.size() ? devices[settings().device] : nullptr;
  if (device == nullptr) {
    return nullptr;
  }
  const auto own =
      query<cl_device_type>(runtime().clGetDeviceInfo, device, cl_device_info{CL_DEVICE_TYPE});
  return (type & (own | CL_DEVICE_TYPE_DEFAULT)) != 0 ? device : nullptr;
}

}  // namespace

void show_one_device(cl_icd_dispatch& table, cl_platform_id platform) {
  watched_platform = platform;
  GPX_HOOK(clGetDeviceIDs, [](const char*, auto next, cl_platform_id asked, cl_device_type type,
                              cl_uint capacity, cl_device_id* devices, cl_uint* count) {
    // The runtime judges the arguments, in a list that the program does not see.
    cl_device_id first = nullptr;
    const auto status =
        next(asked, type, std::min(capacity, 1U), devices != nullptr ? &first : nullptr, count);
    if (status != CL_SUCCESS) {
      return status;
    }
    auto* const device = device_of_type(type);
    if (count != nullptr) {
      *count = device != nullptr ? 1 : 0;
    }
    if (devices != nullptr && device != nullptr) {
      *devices = device;
    }
    return device != nullptr ? CL_SUCCESS : CL_DEVICE_NOT_FOUND;
  });

  GPX_HOOK(clCreateContextFromType,
           [](const char*, auto, const cl_context_properties* properties, cl_device_type type,
              auto callback, void* user_data, cl_int* error) -> cl_context {
             if (auto* device = device_of_type(type)) {
               return runtime().clCreateContext(properties, 1, &device, callback, user_data, error);
             }
             if (error != nullptr) {
               *error = CL_DEVICE_NOT_FOUND;
             }
             return nullptr;
           });
}

}  // namespace gpx::trace
