// The prelude of every OpenCL C program that runs on HIP. A HIP launch has no offset and no number
// of dimensions, so gpx passes them as a last argument, which gpx_grid_field reads from any
// function.

#define GPX_FUNCTION static inline __attribute__((always_inline))
#define GPX_OVERLOAD static inline __attribute__((always_inline, overloadable))

#undef __OPENCL_VERSION__
#define __OPENCL_VERSION__ 120

// The offset in each dimension, then the number of dimensions.
typedef struct {
  ulong gpx_field[4];
} gpx_grid;

#ifdef __NVPTX__
#include "nvidia.h"
#else
#include "amd.h"
#endif

#include "images.h"

GPX_FUNCTION size_t gpx_get_global_offset(uint axis) {
  return axis == 0   ? gpx_grid_field(0)
         : axis == 1 ? gpx_grid_field(1)
         : axis == 2 ? gpx_grid_field(2)
                     : 0;
}

// Past the third dimension, ids are 0 and sizes are 1.
GPX_FUNCTION size_t gpx_get_local_size(uint axis) {
  return axis < 3 ? get_local_size(axis) : 1;
}

GPX_FUNCTION size_t gpx_get_num_groups(uint axis) {
  return axis < 3 ? get_num_groups(axis) : 1;
}

GPX_FUNCTION size_t gpx_get_global_size(uint axis) {
  return axis < 3 ? get_global_size(axis) : 1;
}

GPX_FUNCTION size_t gpx_get_global_id(uint axis) {
  return get_group_id(axis) * get_local_size(axis) + get_local_id(axis) +
         gpx_get_global_offset(axis);
}

#define get_global_offset gpx_get_global_offset
#define get_local_size gpx_get_local_size
#define get_num_groups gpx_get_num_groups
#define get_global_size gpx_get_global_size
#define get_global_id gpx_get_global_id
#define get_work_dim() ((uint)gpx_grid_field(3))

// Features that HIP lacks fail to compile, with an error at the user's own line.
int gpx_printf(void) __attribute__((unavailable("printf does not run on HIP")));
#pragma clang diagnostic ignored "-Wvariadic-macros"
#define printf(...) gpx_printf()

#define GPX_NO_SUCH_IMAGE(type) \
  typedef int gpx_##type        \
      __attribute__((unavailable(#type " does not run on HIP; 2D and 3D images do")));
GPX_NO_SUCH_IMAGE(image1d_t)
#define image1d_t gpx_image1d_t
GPX_NO_SUCH_IMAGE(image1d_array_t)
#define image1d_array_t gpx_image1d_array_t
GPX_NO_SUCH_IMAGE(image1d_buffer_t)
#define image1d_buffer_t gpx_image1d_buffer_t
GPX_NO_SUCH_IMAGE(image2d_array_t)
#define image2d_array_t gpx_image2d_array_t
GPX_NO_SUCH_IMAGE(image2d_depth_t)
#define image2d_depth_t gpx_image2d_depth_t
GPX_NO_SUCH_IMAGE(image2d_array_depth_t)
#define image2d_array_depth_t gpx_image2d_array_depth_t
