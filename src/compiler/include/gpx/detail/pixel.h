// Loads, stores and converts single pixels, by OpenCL's rules. Written in what OpenCL C and HIP C++
// have in common; the includer defines GPX_FUNCTION, GPX_GLOBAL, GPX_ASM and the gpx_ maths names.

// Mirrors ImageHeader in src/hal/image.hpp. Emulated pixels start 256 bytes after it.
typedef struct {
  unsigned long gpx_surface;
  int gpx_size[3];
  int gpx_channels;
  int gpx_type;
  int gpx_pixel_bytes;
} gpx_image;

// Mirrors gpx::ChannelType.
enum {
  gpx_unorm8,
  gpx_unorm16,
  gpx_snorm8,
  gpx_snorm16,
  gpx_float16,
  gpx_float32,
  gpx_uint8,
  gpx_uint16,
  gpx_uint32,
  gpx_int8,
  gpx_int16,
  gpx_int32
};

// A pixel's bytes, or the bits of a colour's four lanes.
typedef struct __attribute__((aligned(16))) {
  unsigned gpx_word[4];
} gpx_words;

#include "surface.h"

GPX_FUNCTION int gpx_is_inside(const GPX_GLOBAL gpx_image* image, int x, int y, int z) {
  return (unsigned)x < (unsigned)image->gpx_size[0] && (unsigned)y < (unsigned)image->gpx_size[1] &&
         (unsigned)z < (unsigned)image->gpx_size[2];
}

GPX_FUNCTION GPX_GLOBAL unsigned char* gpx_address_of(const GPX_GLOBAL gpx_image* image, int x,
                                                      int y, int z) {
  const long index = ((long)z * image->gpx_size[1] + y) * image->gpx_size[0] + x;
  return (GPX_GLOBAL unsigned char*)image + 256 + index * image->gpx_pixel_bytes;
}

GPX_FUNCTION gpx_words gpx_load_bytes(const GPX_GLOBAL gpx_image* image, int is_3d, int x, int y,
                                      int z) {
  const int bytes = image->gpx_pixel_bytes;
#ifdef GPX_HAS_SURFACES
  if (image->gpx_surface != 0) {
    return gpx_surface_load(image->gpx_surface, bytes, is_3d, x, y, z);
  }
#endif
  const GPX_GLOBAL unsigned char* at = gpx_address_of(image, x, y, z);
  gpx_words pixel = {{0, 0, 0, 0}};
  if (bytes == 1) {
    pixel.gpx_word[0] = *at;
  } else if (bytes == 2) {
    pixel.gpx_word[0] = *(const GPX_GLOBAL unsigned short*)at;
  } else if (bytes == 16) {
    pixel = *(const GPX_GLOBAL gpx_words*)at;
  } else {
    pixel.gpx_word[0] = *(const GPX_GLOBAL unsigned*)at;
    pixel.gpx_word[1] = bytes == 8 ? *(const GPX_GLOBAL unsigned*)(at + 4) : 0;
  }
  return pixel;
}

GPX_FUNCTION void gpx_store_bytes(const GPX_GLOBAL gpx_image* image, int is_3d, int x, int y, int z,
                                  gpx_words pixel) {
  const int bytes = image->gpx_pixel_bytes;
#ifdef GPX_HAS_SURFACES
  if (image->gpx_surface != 0) {
    gpx_surface_store(image->gpx_surface, bytes, is_3d, x, y, z, pixel);
    return;
  }
#endif
  GPX_GLOBAL unsigned char* at = gpx_address_of(image, x, y, z);
  if (bytes == 1) {
    *at = (unsigned char)pixel.gpx_word[0];
  } else if (bytes == 2) {
    *(GPX_GLOBAL unsigned short*)at = (unsigned short)pixel.gpx_word[0];
  } else if (bytes == 16) {
    *(GPX_GLOBAL gpx_words*)at = pixel;
  } else {
    *(GPX_GLOBAL unsigned*)at = pixel.gpx_word[0];
    if (bytes == 8) {
      *(GPX_GLOBAL unsigned*)(at + 4) = pixel.gpx_word[1];
    }
  }
}

GPX_FUNCTION int gpx_channel_bits(int type) {
  const int narrow = 1 << gpx_unorm8 | 1 << gpx_snorm8 | 1 << gpx_uint8 | 1 << gpx_int8;
  const int wide = 1 << gpx_float32 | 1 << gpx_uint32 | 1 << gpx_int32;
  return (narrow >> type & 1) != 0 ? 8 : (wide >> type & 1) != 0 ? 32 : 16;
}

GPX_FUNCTION unsigned gpx_half_to_float(unsigned bits) {
  const unsigned size = bits & 0x7fff;
  const unsigned wide = size < 0x400 ? gpx_bits_of((float)size * 0x1p-24f)
                                     : (size << 13) + (size < 0x7c00 ? 112 << 23 : 224 << 23);
  return (bits & 0x8000) << 16 | wide;
}

GPX_FUNCTION unsigned gpx_float_to_half(unsigned bits) {
  const unsigned size = bits & 0x7fffffff;
  const unsigned normal = (size - (112 << 23) + 0xfff + (size >> 13 & 1)) >> 13;
  const unsigned narrow = size > 0x7f800000   ? 0x7e00
                          : size >= 143 << 23 ? 0x7c00
                          : size >= 113 << 23 ? normal
                                              : (unsigned)gpx_rint(gpx_float_of(size) * 0x1p24f);
  return (bits >> 16 & 0x8000) | narrow;
}

// From the low `bits` of `stored` to the bits of a float, int or uint.
GPX_FUNCTION unsigned gpx_decode(int type, int bits, unsigned stored) {
  const unsigned mask = 0xffffffffu >> (32 - bits);
  const int with_sign = (int)(stored << (32 - bits)) >> (32 - bits);
  if (type <= gpx_unorm16) {
    const float value = (float)(stored & mask) * (bits == 8 ? 1 / 255.0f : 1 / 65535.0f);
    return gpx_bits_of((stored & mask) == mask ? 1.0f : value);
  }
  if (type <= gpx_snorm16) {
    const int most = (int)(mask >> 1);
    const float value = (float)with_sign * (bits == 8 ? 1 / 127.0f : 1 / 32767.0f);
    return gpx_bits_of(with_sign == most ? 1.0f : with_sign <= -most ? -1.0f : value);
  }
  return type == gpx_float16 ? gpx_half_to_float(stored)
         : type >= gpx_int8  ? (unsigned)with_sign
                             : stored & mask;
}

GPX_FUNCTION unsigned gpx_encode(int type, int bits, unsigned lane) {
  const unsigned mask = 0xffffffffu >> (32 - bits);
  const int most = (int)(mask >> 1);
  if (type <= gpx_snorm16) {
    const float scale = type <= gpx_unorm16 ? (float)mask : (float)most;
    const float least = type <= gpx_unorm16 ? 0.0f : -1.0f;
    const float given = (lane & 0x7fffffff) > 0x7f800000 ? 0.0f : gpx_float_of(lane);
    return (unsigned)(int)gpx_rint((given < least ? least
                                    : given > 1   ? 1.0f
                                                  : given) *
                                   scale) &
           mask;
  }
  if (type >= gpx_int8) {
    return (unsigned)((int)lane > most        ? most
                      : (int)lane < -most - 1 ? -most - 1
                                              : (int)lane) &
           mask;
  }
  return type == gpx_float16 ? gpx_float_to_half(lane) : lane < mask ? lane : mask;
}

// A read outside the image gives the border colour.
GPX_FUNCTION gpx_words gpx_read_pixel(const GPX_GLOBAL gpx_image* image, int is_3d, int x, int y,
                                      int z) {
  const int type = image->gpx_type;
  const int bits = gpx_channel_bits(type);
  gpx_words stored = {{0, 0, 0, 0}};
  if (gpx_is_inside(image, x, y, z)) {
    stored = gpx_load_bytes(image, is_3d, x, y, z);
  }
  gpx_words color;
#pragma unroll
  for (int lane = 0; lane < 4; ++lane) {
    // With constant indices, so that the words stay in registers.
    const unsigned channel = bits == 8    ? stored.gpx_word[0] >> (8 * lane)
                             : bits == 16 ? stored.gpx_word[lane / 2] >> (lane % 2 * 16)
                                          : stored.gpx_word[lane];
    color.gpx_word[lane] = gpx_decode(type, bits, channel);
  }
  if (image->gpx_channels != 4) {
    color.gpx_word[3] = type <= gpx_float32 ? gpx_bits_of(1.0f) : 1;
  }
  return color;
}

// Outside the image, nothing is written.
GPX_FUNCTION void gpx_write_pixel(const GPX_GLOBAL gpx_image* image, int is_3d, int x, int y, int z,
                                  gpx_words color) {
  const int type = image->gpx_type;
  const int bits = gpx_channel_bits(type);
  gpx_words stored = {{0, 0, 0, 0}};
#pragma unroll
  for (int lane = 0; lane < 4; ++lane) {
    const unsigned channel =
        lane < image->gpx_channels ? gpx_encode(type, bits, color.gpx_word[lane]) : 0;
    stored.gpx_word[0] |= bits == 8 ? channel << (8 * lane) : 0;
    stored.gpx_word[lane / 2] |= bits == 16 ? channel << (lane % 2 * 16) : 0;
    stored.gpx_word[lane] |= bits == 32 ? channel : 0;
  }
  if (gpx_is_inside(image, x, y, z)) {
    gpx_store_bytes(image, is_3d, x, y, z, stored);
  }
}
