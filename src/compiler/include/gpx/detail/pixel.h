// Loads and stores pixels, in plain memory or through a surface. Outside the image, a load gives
// zeros and a store does nothing.

#include "conversion.h"
#include "surface.h"

// Runs `action` with the pixel's size as a constant. Comparisons become jumps, where tests of bits
// would become predicates, and on NVIDIA a surface's store takes time even if its predicate is off.
#define GPX_BY_PIXEL_SIZE(view, action)                    \
  if (gpx_pixel_bytes_of((view).gpx_format) == 16) {       \
    action(16);                                            \
  } else if (gpx_pixel_bytes_of((view).gpx_format) == 4) { \
    action(4);                                             \
  } else if (gpx_pixel_bytes_of((view).gpx_format) == 8) { \
    action(8);                                             \
  } else if (gpx_pixel_bytes_of((view).gpx_format) == 2) { \
    action(2);                                             \
  } else {                                                 \
    action(1);                                             \
  }

GPX_FUNCTION int gpx_is_inside(gpx_view view, gpx_place at) {
  int is_inside = 1;
  GPX_FOR(axis, 3) {
    if (axis < gpx_axes(view.gpx_kind)) {
      is_inside &= (unsigned)at.gpx_index[axis] < (unsigned)gpx_side(view, axis);
    }
  }
  return is_inside;
}

// An image has fewer than 2^32 rows, and a row fewer than 2^32 bytes.
GPX_FUNCTION GPX_GLOBAL unsigned char* gpx_address_of(gpx_view view, gpx_place at) {
  const int axes = gpx_axes(view.gpx_kind);
  const unsigned bytes = gpx_pixel_bytes_of(view.gpx_format);
  const unsigned row = (axes > 2 ? (unsigned)at.gpx_index[2] * gpx_side(view, 1) : 0) +
                       (axes > 1 ? (unsigned)at.gpx_index[1] : 0);
  GPX_GLOBAL unsigned char* pixels =
      view.gpx_kind == gpx_1d_buffer
          ? (GPX_GLOBAL unsigned char*)GPX_UNCHANGING(gpx_image, view.gpx_header)->gpx_buffer
          : (GPX_GLOBAL unsigned char*)view.gpx_header + 256;
  return pixels + (unsigned long)row * (gpx_side(view, 0) * bytes) +
         (unsigned long)(unsigned)at.gpx_index[0] * bytes;
}

#define GPX_LOAD(type, from) \
  (view.gpx_is_read_write ? *(const GPX_GLOBAL type*)(from) : *GPX_UNCHANGING(type, from))

GPX_FUNCTION gpx_words gpx_memory_load(gpx_view view, int bytes,
                                       const GPX_GLOBAL unsigned char* from) {
  gpx_words pixel = {{0, 0, 0, 0}};
  if (bytes == 16) {
    const uint4 words = GPX_LOAD(uint4, from);
    const gpx_words loaded = {{words.x, words.y, words.z, words.w}};
    pixel = loaded;
  } else if (bytes == 8) {
    const uint2 words = GPX_LOAD(uint2, from);
    pixel.gpx_word[0] = words.x;
    pixel.gpx_word[1] = words.y;
  } else {
    pixel.gpx_word[0] = bytes == 4   ? GPX_LOAD(unsigned, from)
                        : bytes == 2 ? GPX_LOAD(unsigned short, from)
                                     : GPX_LOAD(unsigned char, from);
  }
  return pixel;
}

GPX_FUNCTION void gpx_memory_store(int bytes, GPX_GLOBAL unsigned char* to, gpx_words pixel) {
  if (bytes == 16) {
    const uint4 words = {pixel.gpx_word[0], pixel.gpx_word[1], pixel.gpx_word[2],
                         pixel.gpx_word[3]};
    *(GPX_GLOBAL uint4*)to = words;
  } else if (bytes == 8) {
    const uint2 words = {pixel.gpx_word[0], pixel.gpx_word[1]};
    *(GPX_GLOBAL uint2*)to = words;
  } else if (bytes == 4) {
    *(GPX_GLOBAL unsigned*)to = pixel.gpx_word[0];
  } else if (bytes == 2) {
    *(GPX_GLOBAL unsigned short*)to = (unsigned short)pixel.gpx_word[0];
  } else {
    *to = (unsigned char)pixel.gpx_word[0];
  }
}

#define GPX_SURFACE_LOAD_EACH(bytes) \
  GPX_FOR_PIXELS(pixel, count)       \
  pixels[pixel] = gpx_surface_load(surface, view.gpx_kind, bytes, places[pixel])
#define GPX_MEMORY_LOAD_EACH(bytes) \
  GPX_FOR_PIXELS(pixel, count) pixels[pixel] = gpx_memory_load(view, bytes, from[pixel])

// With `are_inside`, no place is checked.
GPX_FUNCTION void gpx_load_bytes(gpx_view view, const gpx_place* places, int count, int are_inside,
                                 gpx_words* pixels) {
#ifdef GPX_HAS_SURFACES
  if (gpx_has_surface(view)) {
    const unsigned long surface = gpx_surface_of(view);
    GPX_BY_PIXEL_SIZE(view, GPX_SURFACE_LOAD_EACH)
    return;
  }
#endif
  // The border is read from the header's zeros, so that no branch lies between the loads.
  const GPX_GLOBAL unsigned char* zeros =
      (const GPX_GLOBAL unsigned char*)view.gpx_header->gpx_zeros;
  const GPX_GLOBAL unsigned char* from[gpx_most_pixels];
  GPX_FOR_PIXELS(pixel, count) {
    const GPX_GLOBAL unsigned char* address = gpx_address_of(view, places[pixel]);
    from[pixel] = (are_inside | gpx_is_inside(view, places[pixel])) != 0 ? address : zeros;
  }
  GPX_BY_PIXEL_SIZE(view, GPX_MEMORY_LOAD_EACH)
}

#define GPX_SURFACE_STORE_ONE(bytes) gpx_surface_store(surface, view.gpx_kind, bytes, at, pixel)
#define GPX_MEMORY_STORE_ONE(bytes) gpx_memory_store(bytes, to, pixel)

GPX_FUNCTION void gpx_store_bytes(gpx_view view, gpx_place at, gpx_words pixel) {
#ifdef GPX_HAS_SURFACES
  if (gpx_has_surface(view)) {
    const unsigned long surface = gpx_surface_of(view);
    GPX_BY_PIXEL_SIZE(view, GPX_SURFACE_STORE_ONE)
    return;
  }
#endif
  if (gpx_is_inside(view, at)) {
    GPX_GLOBAL unsigned char* to = gpx_address_of(view, at);
    GPX_BY_PIXEL_SIZE(view, GPX_MEMORY_STORE_ONE)
  }
}

GPX_FUNCTION gpx_words gpx_read_pixel(gpx_view view, gpx_place at, int is_inside) {
  gpx_words pixel;
  gpx_load_bytes(view, &at, 1, is_inside, &pixel);
  gpx_unpack(view, &pixel, 1);
  return gpx_finish(view, pixel);
}

GPX_FUNCTION void gpx_write_pixel(gpx_view view, gpx_place at, gpx_words color) {
  gpx_store_bytes(view, at, gpx_pack(view, color));
}
