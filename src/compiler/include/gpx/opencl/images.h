// Emulated images for an OpenCL runtime, which compiles the program itself. Macros turn an image
// into a pointer to its header, and a sampler into its bits.

#define GPX_PLAIN_MEMORY_ONLY
#define GPX_FUNCTION static inline __attribute__((always_inline))
#define GPX_GLOBAL __global
#define GPX_UNCHANGING(type, pointer) ((const __global type*)(pointer))
#define gpx_bits_of as_uint
#define gpx_float_of as_float
#define gpx_floor floor
#define gpx_rint rint
#define gpx_fmin fmin
#define gpx_fmax fmax

GPX_FUNCTION float gpx_half_to_float(ushort bits) {
  return vload_half(0, (const __private half*)&bits);
}

GPX_FUNCTION ushort gpx_float_to_half(float value) {
  ushort bits;
  vstore_half_rte(value, 0, (__private half*)&bits);
  return bits;
}

#include "../detail/sampling.h"

// The host knows an image parameter by the name of its type.
#define GPX_IMAGE_TYPE(type) \
  typedef struct {           \
    gpx_image gpx_header;    \
  } gpx_##type;
GPX_IMAGE_TYPE(image1d_t)
GPX_IMAGE_TYPE(image1d_buffer_t)
GPX_IMAGE_TYPE(image1d_array_t)
GPX_IMAGE_TYPE(image2d_t)
GPX_IMAGE_TYPE(image2d_array_t)
GPX_IMAGE_TYPE(image3d_t)
typedef unsigned gpx_sampler_t;

#undef __IMAGE_SUPPORT__
#define __IMAGE_SUPPORT__ 1
#undef cl_khr_3d_image_writes
#define cl_khr_3d_image_writes 1
#undef CLK_NORMALIZED_COORDS_FALSE
#define CLK_NORMALIZED_COORDS_FALSE 0
#undef CLK_NORMALIZED_COORDS_TRUE
#define CLK_NORMALIZED_COORDS_TRUE 1
#undef CLK_ADDRESS_NONE
#define CLK_ADDRESS_NONE 0
#undef CLK_ADDRESS_CLAMP_TO_EDGE
#define CLK_ADDRESS_CLAMP_TO_EDGE 2
#undef CLK_ADDRESS_CLAMP
#define CLK_ADDRESS_CLAMP 4
#undef CLK_ADDRESS_REPEAT
#define CLK_ADDRESS_REPEAT 6
#undef CLK_ADDRESS_MIRRORED_REPEAT
#define CLK_ADDRESS_MIRRORED_REPEAT 8
#undef CLK_FILTER_NEAREST
#define CLK_FILTER_NEAREST 0x10
#undef CLK_FILTER_LINEAR
#define CLK_FILTER_LINEAR 0x20

// Some runtimes have these names as macros already.
#undef read_imagef
#undef read_imagei
#undef read_imageui
#undef read_imageh
#undef write_imagef
#undef write_imagei
#undef write_imageui
#undef write_imageh
#undef get_image_width
#undef get_image_height
#undef get_image_depth
#undef get_image_dim
#undef get_image_array_size
#undef get_image_channel_order
#undef get_image_channel_data_type

#define GPX_BUILTIN GPX_OVERLOAD
#define GPX_NAME(name) gpx_##name
#define GPX_IMAGE(access, type) const __global gpx_##type*
#define GPX_HAS_ONE_ACCESS
// OpenCL gives no address for a buffer, so such an image holds a copy after its header.
#define GPX_BUFFER_KIND gpx_1d
#define GPX_HEADER_OF(image) (&(image)->gpx_header)
#define GPX_FORMAT_OF(header) (header)->gpx_format
#define GPX_SAMPLER unsigned
#define GPX_BITS_OF(sampler) sampler
#define GPX_FETCH(view, at) gpx_read_pixel(view, at, 0)
#define GPX_SAMPLE gpx_sample
#define GPX_SAMPLE_AT_INDEX gpx_sample_at_index
#include "../detail/opencl_images.h"

#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : disable
#endif

#define read_imagef gpx_read_imagef
#define read_imagei gpx_read_imagei
#define read_imageui gpx_read_imageui
#define read_imageh gpx_read_imageh
#define write_imagef gpx_write_imagef
#define write_imagei gpx_write_imagei
#define write_imageui gpx_write_imageui
#define write_imageh gpx_write_imageh
#define get_image_width gpx_get_image_width
#define get_image_height gpx_get_image_height
#define get_image_depth gpx_get_image_depth
#define get_image_dim gpx_get_image_dim
#define get_image_array_size gpx_get_image_array_size
#define get_image_channel_order gpx_get_image_channel_order
#define get_image_channel_data_type gpx_get_image_channel_data_type

#define image1d_t __global gpx_image1d_t*
#define image1d_buffer_t __global gpx_image1d_buffer_t*
#define image1d_array_t __global gpx_image1d_array_t*
#define image2d_t __global gpx_image2d_t*
#define image2d_array_t __global gpx_image2d_array_t*
#define image3d_t __global gpx_image3d_t*
#define sampler_t gpx_sampler_t
#define __read_only
#define __write_only
#define __read_write
#define read_only
#define write_only
#define read_write
