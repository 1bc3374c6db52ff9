// OpenCL C's 2D and 3D images over gpx's own: an image is a pointer, and a sampler its bits.

#define GPX_FUNCTION static inline __attribute__((always_inline))
#define GPX_OVERLOAD static inline __attribute__((always_inline, overloadable))
#define GPX_EXTERN
#define GPX_GLOBAL __global
#define GPX_CONSTANT __constant
#define GPX_ASM __asm__
#define gpx_bits_of as_uint
#define gpx_float_of as_float
#define gpx_floor floor
#define gpx_rint rint

#include "../detail/sampling.h"

typedef struct {
  gpx_image gpx_header;
} gpx_image2d_t;
typedef struct {
  gpx_image gpx_header;
} gpx_image3d_t;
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

GPX_FUNCTION uint4 gpx_vector_of(gpx_words words) {
  return (uint4)(words.gpx_word[0], words.gpx_word[1], words.gpx_word[2], words.gpx_word[3]);
}

#define GPX_PIXEL_FUNCTIONS(suffix, color, dimensions, ints, floats, is_3d, z)               \
  GPX_OVERLOAD color gpx_read_image##suffix(const __global gpx_image##dimensions##_t* image, \
                                            ints at) {                                       \
    const gpx_words words = gpx_read_pixel(&image->gpx_header, is_3d, at.x, at.y, z);        \
    return as_##color(gpx_vector_of(words));                                                 \
  }                                                                                          \
  GPX_OVERLOAD color gpx_read_image##suffix(const __global gpx_image##dimensions##_t* image, \
                                            unsigned sampler, ints at) {                     \
    const gpx_words words =                                                                  \
        gpx_sample_at_index(&image->gpx_header, is_3d, sampler, at.x, at.y, z);              \
    return as_##color(gpx_vector_of(words));                                                 \
  }                                                                                          \
  GPX_OVERLOAD color gpx_read_image##suffix(const __global gpx_image##dimensions##_t* image, \
                                            unsigned sampler, floats at) {                   \
    const gpx_words words = gpx_sample(&image->gpx_header, is_3d, sampler, at.x, at.y, z);   \
    return as_##color(gpx_vector_of(words));                                                 \
  }                                                                                          \
  GPX_OVERLOAD void gpx_write_image##suffix(const __global gpx_image##dimensions##_t* image, \
                                            ints at, color value) {                          \
    const uint4 bits = as_uint4(value);                                                      \
    const gpx_words words = {{bits.x, bits.y, bits.s2, bits.w}};                             \
    gpx_write_pixel(&image->gpx_header, is_3d, at.x, at.y, z, words);                        \
  }

GPX_PIXEL_FUNCTIONS(f, float4, 2d, int2, float2, 0, 0)
GPX_PIXEL_FUNCTIONS(i, int4, 2d, int2, float2, 0, 0)
GPX_PIXEL_FUNCTIONS(ui, uint4, 2d, int2, float2, 0, 0)
GPX_PIXEL_FUNCTIONS(f, float4, 3d, int4, float4, 1, at.s2)
GPX_PIXEL_FUNCTIONS(i, int4, 3d, int4, float4, 1, at.s2)
GPX_PIXEL_FUNCTIONS(ui, uint4, 3d, int4, float4, 1, at.s2)

GPX_OVERLOAD int2 gpx_get_image_dim(const __global gpx_image2d_t* image) {
  return (int2)(image->gpx_header.gpx_size[0], image->gpx_header.gpx_size[1]);
}

GPX_OVERLOAD int4 gpx_get_image_dim(const __global gpx_image3d_t* image) {
  return (int4)(image->gpx_header.gpx_size[0], image->gpx_header.gpx_size[1],
                image->gpx_header.gpx_size[2], 0);
}

GPX_FUNCTION int gpx_channel_order(int channels) {
  return channels == 1 ? CLK_R : channels == 2 ? CLK_RG : CLK_RGBA;
}

GPX_FUNCTION int gpx_channel_type(int type) {
  const int types[] = {CLK_UNORM_INT8,     CLK_UNORM_INT16, CLK_SNORM_INT8,    CLK_SNORM_INT16,
                       CLK_HALF_FLOAT,     CLK_FLOAT,       CLK_UNSIGNED_INT8, CLK_UNSIGNED_INT16,
                       CLK_UNSIGNED_INT32, CLK_SIGNED_INT8, CLK_SIGNED_INT16,  CLK_SIGNED_INT32};
  return types[type];
}

// Some runtimes have these names as macros already.
#undef read_imagef
#define read_imagef gpx_read_imagef
#undef read_imagei
#define read_imagei gpx_read_imagei
#undef read_imageui
#define read_imageui gpx_read_imageui
#undef write_imagef
#define write_imagef gpx_write_imagef
#undef write_imagei
#define write_imagei gpx_write_imagei
#undef write_imageui
#define write_imageui gpx_write_imageui
#undef get_image_dim
#define get_image_dim gpx_get_image_dim
#undef get_image_width
#define get_image_width(image) (gpx_get_image_dim(image).s0)
#undef get_image_height
#define get_image_height(image) (gpx_get_image_dim(image).s1)
#undef get_image_depth
#define get_image_depth(image) (gpx_get_image_dim(image).s2)
#undef get_image_channel_order
#define get_image_channel_order(image) gpx_channel_order((image)->gpx_header.gpx_channels)
#undef get_image_channel_data_type
#define get_image_channel_data_type(image) gpx_channel_type((image)->gpx_header.gpx_type)

#define image2d_t __global gpx_image2d_t*
#define image3d_t __global gpx_image3d_t*
#define sampler_t gpx_sampler_t
#define __read_only
#define __write_only
#define __read_write
#define read_only
#define write_only
#define read_write
