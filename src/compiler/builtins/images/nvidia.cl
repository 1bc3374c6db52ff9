// Images on NVIDIA's texture units. An image points at its header, which has a texture object for
// each sampler. Writes go through the surface, which converts nothing.

#define GPX_NATIVE_IMAGES_ONLY
#include "library.h"
#include "src/compiler/include/gpx/detail/sampling.h"

// Mirrors texture_index in src/hal/image.hpp.
GPX_FUNCTION ulong texture_of(gpx_view view, uint sampler) {
  const uint index = (sampler & 0xf) + ((sampler & gpx_linear) != 0 ? 10 : 0);
  return GPX_UNCHANGING(gpx_image, view.gpx_header)->gpx_textures[index];
}

// The result has the bits of whatever type the texture gives. The operands after it are the
// texture, the layer and the coordinates.
#define TEX(geometry, type, constraint, coordinates)                                  \
  __asm__("tex." geometry ".v4.u32." type " {%0, %1, %2, %3}, [%4, " coordinates "];" \
          : "=r"(w[0]), "=r"(w[1]), "=r"(w[2]), "=r"(w[3])                            \
          : "l"(texture), "r"(layer), constraint(x), constraint(y), constraint(z))

// To the hardware, a 1D image is a 2D one with a single row, whose middle must be named.
#define DEFINE_FETCH(name, scalar, type, constraint)                                       \
  GPX_FUNCTION gpx_words name(gpx_view view, ulong texture, int layer, scalar x, scalar y, \
                              scalar z) {                                                  \
    gpx_words color;                                                                       \
    uint* w = color.gpx_word;                                                              \
    if (view.gpx_kind == gpx_3d) {                                                         \
      TEX("3d", type, constraint, "{%6, %7, %8, %8}");                                     \
    } else if (view.gpx_kind == gpx_2d_array) {                                            \
      TEX("a2d", type, constraint, "{%5, %6, %7, %7}");                                    \
    } else if (view.gpx_kind == gpx_2d || view.gpx_kind == gpx_1d) {                       \
      y = view.gpx_kind == gpx_1d ? (scalar)0.5f : y;                                      \
      TEX("2d", type, constraint, "{%6, %7}");                                             \
    } else if (view.gpx_kind == gpx_1d_array) {                                            \
      TEX("a1d", type, constraint, "{%5, %6}");                                            \
    } else {                                                                               \
      TEX("1d", type, constraint, "{%6}");                                                 \
    }                                                                                      \
    return gpx_to_rgba(view, color);                                                       \
  }
DEFINE_FETCH(fetch_at_index, int, "s32", "r")
DEFINE_FETCH(fetch_at_point, float, "f32", "f")

GPX_FUNCTION int is_array(gpx_view view) {
  return gpx_axes(view.gpx_kind) > gpx_sampled_axes(view.gpx_kind);
}

GPX_FUNCTION int layer_axis(gpx_view view) {
  return gpx_axes(view.gpx_kind) - 1;
}

GPX_FUNCTION int layer_of(gpx_view view, gpx_place at) {
  const int axis = layer_axis(view);
  return is_array(view) ? gpx_clamp(at.gpx_index[axis], 0, gpx_side(view, axis) - 1) : 0;
}

// A fetch by index ignores the texture's sampler, and gives zeros outside the image.
GPX_FUNCTION gpx_words fetch(gpx_view view, gpx_place at) {
  const int first = view.gpx_kind == gpx_1d_buffer
                        ? GPX_UNCHANGING(gpx_image, view.gpx_header)->gpx_first_texel
                        : 0;
  return fetch_at_index(view, texture_of(view, 0), layer_of(view, at), first + at.gpx_index[0],
                        at.gpx_index[1], at.gpx_index[2]);
}

// A fetch by index has up to twice the rate of one through a sampler, which repays the clamping.
GPX_FUNCTION gpx_words sample_at_index(gpx_view view, uint sampler, gpx_place at) {
  GPX_FOR(axis, 3) {
    if (axis < gpx_sampled_axes(view.gpx_kind) && (sampler & gpx_address_mask) == gpx_edge) {
      at.gpx_index[axis] = gpx_clamp(at.gpx_index[axis], 0, gpx_side(view, axis) - 1);
    }
  }
  return fetch(view, at);
}

GPX_FUNCTION gpx_words sample(gpx_view view, uint sampler, gpx_point at) {
  const int axis = layer_axis(view);
  const int layer =
      is_array(view) ? gpx_layer_at(at.gpx_coordinate[axis], gpx_side(view, axis)) : 0;
  return fetch_at_point(view, texture_of(view, sampler), layer, at.gpx_coordinate[0],
                        at.gpx_coordinate[1], at.gpx_coordinate[2]);
}

#define GPX_FORMAT_OF(header) GPX_UNCHANGING(gpx_image, header)->gpx_format
#define GPX_FETCH fetch
#define GPX_SAMPLE sample
#define GPX_SAMPLE_AT_INDEX sample_at_index
#include "src/compiler/include/gpx/detail/opencl_images.h"
