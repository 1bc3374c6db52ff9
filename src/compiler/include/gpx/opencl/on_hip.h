// The prelude of every OpenCL C program that runs on HIP. It only declares: gpx's built-in
// libraries and the vendor's define the functions.
#undef __OPENCL_VERSION__
#define __OPENCL_VERSION__ __OPENCL_C_VERSION__
#undef __IMAGE_SUPPORT__
#define __IMAGE_SUPPORT__ 1

// clang's header assumes these in OpenCL C 2.0.
#undef __opencl_c_device_enqueue
#undef __opencl_c_pipes

#if __OPENCL_C_VERSION__ < 200
#undef __opencl_c_atomic_scope_all_devices
#else
// Older versions of clang leave these to the header, which has them only for SPIR.
#undef __opencl_c_atomic_scope_device
#define __opencl_c_atomic_scope_device 1
#undef __opencl_c_work_group_collective_functions
#define __opencl_c_work_group_collective_functions 1
#endif

#ifndef GPX_WITHOUT_MEDIA_OPS
#include "media_ops.h"
#endif
