// <gpx/image.h>, for HIP C++ kernels: gpx's images, native or emulated, with OpenCL's rules.
#pragma once

#define GPX_FUNCTION static __device__ inline __attribute__((always_inline))
#define GPX_EXTERN __device__
#define GPX_GLOBAL
#define GPX_CONSTANT __attribute__((address_space(4)))
#define GPX_ASM asm
#define gpx_bits_of __float_as_uint
#define gpx_float_of __uint_as_float
#define gpx_floor floorf
#define gpx_rint rintf

#include "detail/sampling.h"

namespace gpx {

enum class AddressMode { none, edge, clamp, repeat, mirror };
enum class FilterMode { nearest, linear };

/// The parameter for a `gpx::Sampler` argument, or a constant in a kernel.
struct Sampler {
  __device__ constexpr Sampler(bool normalized_coordinates = false,
                               AddressMode address = AddressMode::edge,
                               FilterMode filter = FilterMode::nearest)
      : bits{(normalized_coordinates ? 1u : 0u) | 2 * static_cast<unsigned>(address) |
             (filter == FilterMode::linear ? 0x20u : 0x10u)} {}

  unsigned bits;
};

namespace detail {

GPX_FUNCTION void unpack(gpx_words from, float4& to) {
  const unsigned* w = from.gpx_word;
  to = make_float4(gpx_float_of(w[0]), gpx_float_of(w[1]), gpx_float_of(w[2]), gpx_float_of(w[3]));
}

template <class Integers>
GPX_FUNCTION void unpack(gpx_words from, Integers& to) {
  static_assert(sizeof(to) == sizeof(from), "a colour is a float4, int4 or uint4");
  to.x = from.gpx_word[0];
  to.y = from.gpx_word[1];
  to.z = from.gpx_word[2];
  to.w = from.gpx_word[3];
}

template <class Color>
GPX_FUNCTION Color unpack(gpx_words from) {
  Color color;
  unpack(from, color);
  return color;
}

GPX_FUNCTION gpx_words pack(float4 color) {
  return {{gpx_bits_of(color.x), gpx_bits_of(color.y), gpx_bits_of(color.z), gpx_bits_of(color.w)}};
}

template <class Integers>
GPX_FUNCTION gpx_words pack(Integers color) {
  return {{(unsigned)color.x, (unsigned)color.y, (unsigned)color.z, (unsigned)color.w}};
}

}  // namespace detail

/// The parameter for a 2D `gpx::Image`. `Color` is what OpenCL reads from the format: `float4`,
/// `int4` or `uint4`. As in OpenCL, one launch does not read what it wrote.
struct Image2D {
  __device__ int width() const { return header->gpx_size[0]; }
  __device__ int height() const { return header->gpx_size[1]; }

  template <class Color = float4>
  __device__ Color read(int x, int y) const {
    return detail::unpack<Color>(gpx_read_pixel(header, 0, x, y, 0));
  }
  template <class Color = float4>
  __device__ Color sample(Sampler sampler, float x, float y) const {
    return detail::unpack<Color>(gpx_sample(header, 0, sampler.bits, x, y, 0));
  }
  template <class Color>
  __device__ void write(int x, int y, Color color) const {
    gpx_write_pixel(header, 0, x, y, 0, detail::pack(color));
  }

  const gpx_image* header;
};

struct Image3D {
  __device__ int width() const { return header->gpx_size[0]; }
  __device__ int height() const { return header->gpx_size[1]; }
  __device__ int depth() const { return header->gpx_size[2]; }

  template <class Color = float4>
  __device__ Color read(int x, int y, int z) const {
    return detail::unpack<Color>(gpx_read_pixel(header, 1, x, y, z));
  }
  template <class Color = float4>
  __device__ Color sample(Sampler sampler, float x, float y, float z) const {
    return detail::unpack<Color>(gpx_sample(header, 1, sampler.bits, x, y, z));
  }
  template <class Color>
  __device__ void write(int x, int y, int z, Color color) const {
    gpx_write_pixel(header, 1, x, y, z, detail::pack(color));
  }

  const gpx_image* header;
};

}  // namespace gpx
