#include <tuple>

#include "src/icd/api/entry.hpp"

namespace gpx::icd {
namespace {

/// Fills a slot with a function that fails with `Code`.
template <cl_int Code = CL_INVALID_OPERATION, class Result, class... Parameters>
void refuse(Result (*&slot)(Parameters...)) {
  slot = [](Parameters... parameters) -> Result {
    if constexpr (std::is_same_v<Result, cl_int>) {
      (static_cast<void>(parameters), ...);
      return Code;
    } else {
      // NOLINTNEXTLINE(readability-qualified-auto): not every last parameter is a pointer.
      [[maybe_unused]] const auto last =
          std::get<sizeof...(Parameters) - 1>(std::tuple{parameters...});
      if constexpr (std::is_same_v<decltype(last), cl_int* const>) {
        if (last != nullptr) {
          *last = Code;
        }
      }
      return Result();
    }
  };
}

void refuse_shared_virtual_memory(cl_icd_dispatch& table) {
  refuse(table.clSVMAlloc);
  refuse(table.clSVMFree);
  refuse(table.clEnqueueSVMFree);
  refuse(table.clEnqueueSVMMemcpy);
  refuse(table.clEnqueueSVMMemFill);
  refuse(table.clEnqueueSVMMap);
  refuse(table.clEnqueueSVMUnmap);
  refuse(table.clEnqueueSVMMigrateMem);
  refuse(table.clSetKernelArgSVMPointer);
  refuse(table.clSetKernelExecInfo);
}

void refuse_graphics_sharing(cl_icd_dispatch& table) {
  refuse<CL_INVALID_CONTEXT>(table.clCreateFromGLBuffer);
  refuse<CL_INVALID_CONTEXT>(table.clCreateFromGLTexture);
  refuse<CL_INVALID_CONTEXT>(table.clCreateFromGLTexture2D);
  refuse<CL_INVALID_CONTEXT>(table.clCreateFromGLTexture3D);
  refuse<CL_INVALID_CONTEXT>(table.clCreateFromGLRenderbuffer);
  refuse<CL_INVALID_CONTEXT>(table.clCreateEventFromGLsyncKHR);
  refuse<CL_INVALID_CONTEXT>(table.clEnqueueAcquireGLObjects);
  refuse<CL_INVALID_CONTEXT>(table.clEnqueueReleaseGLObjects);
  refuse<CL_INVALID_GL_OBJECT>(table.clGetGLObjectInfo);
  refuse<CL_INVALID_GL_OBJECT>(table.clGetGLTextureInfo);
  refuse(table.clGetGLContextInfoKHR);
  refuse(table.clCreateFromEGLImageKHR);
  refuse(table.clCreateEventFromEGLSyncKHR);
  refuse(table.clEnqueueAcquireEGLObjectsKHR);
  refuse(table.clEnqueueReleaseEGLObjectsKHR);
}

}  // namespace

void serve_absent_features(cl_icd_dispatch& table) {
  refuse_shared_virtual_memory(table);
  refuse_graphics_sharing(table);

  refuse<CL_INVALID_VALUE>(table.clCreateSubDevices);
  refuse<CL_INVALID_VALUE>(table.clCreateSubDevicesEXT);
  refuse<CL_INVALID_VALUE>(table.clCreateProgramWithBuiltInKernels);
  refuse<CL_INVALID_MEM_OBJECT>(table.clGetPipeInfo);
  refuse(table.clCreatePipe);
  refuse(table.clCreateProgramWithIL);
  refuse(table.clSetProgramSpecializationConstant);
  refuse(table.clSetProgramReleaseCallback);
  refuse(table.clEnqueueNativeKernel);
  refuse(table.clSetCommandQueueProperty);
  refuse(table.clSetDefaultDeviceCommandQueue);
  refuse(table.clGetDeviceAndHostTimer);
  refuse(table.clGetHostTimer);
}

}  // namespace gpx::icd
