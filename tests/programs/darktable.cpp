// darktable refuses CPU devices and PoCL. It loads this in place of libOpenCL, and sees a GPU whose
// version does not name PoCL. Every other function is libOpenCL's own, since this links it.

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>

#include <array>
#include <cstring>
#include <string>

namespace {

template <typename Function>
Function* original(const char* name) {
  return reinterpret_cast<Function*>(dlsym(dlopen("libOpenCL.so.1", RTLD_LAZY), name));
}

bool is_pocl(cl_device_id device) {
  cl_platform_id platform = nullptr;
  clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(platform), &platform, nullptr);
  std::array<char, 256> name{};
  clGetPlatformInfo(platform, CL_PLATFORM_NAME, name.size(), name.data(), nullptr);
  return std::string{name.data()} == "Portable Computing Language";
}

}  // namespace

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info query, size_t size, void* value,
                       size_t* written) {
  static auto* const get = original<decltype(clGetDeviceInfo)>("clGetDeviceInfo");
  const cl_int status = get(device, query, size, value, written);
  if (status != CL_SUCCESS || value == nullptr) {
    return status;
  }
  if (query == CL_DEVICE_TYPE) {
    *static_cast<cl_device_type*>(value) = CL_DEVICE_TYPE_GPU;
  } else if (query == CL_DEVICE_VERSION) {
    if (char* const name = std::strstr(static_cast<char*>(value), " PoCL")) {
      *name = '\0';
    }
  }
  return status;
}

// PoCL takes the quotes of darktable's -I as part of the path. gpx gets them as they are.
cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id* devices,
                      const char* options, void (*notify)(cl_program, void*), void* data) {
  static auto* const build = original<decltype(clBuildProgram)>("clBuildProgram");
  std::string words = options != nullptr ? options : "";
  if (count > 0 && is_pocl(devices[0])) {
    std::erase(words, '"');
  }
  return build(program, count, devices, words.c_str(), notify, data);
}
