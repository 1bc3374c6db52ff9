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
#define gpx_fmin fminf
#define gpx_fmax fmaxf

#ifdef __CUDA_ARCH__
#define GPX_UNCHANGING(type, pointer) ((const type*)(pointer))

GPX_FUNCTION float gpx_half_to_float(unsigned short bits) {
  float value;
  asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(bits));
  return value;
}

GPX_FUNCTION unsigned short gpx_float_to_half(float value) {
  unsigned short bits;
  asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(value));
  return bits;
}
#else
// Through constant memory, the header is read once for the whole wave. C++ copies a struct only
// from the generic address space, which the compiler sees through.
#define GPX_UNCHANGING(type, pointer) \
  ((const type*)(const GPX_CONSTANT type*)(unsigned long)(pointer))
#define gpx_half_to_float(bits) ((float)__builtin_bit_cast(_Float16, (unsigned short)(bits)))
#define gpx_float_to_half(value) __builtin_bit_cast(unsigned short, (_Float16)(value))
#endif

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

GPX_FUNCTION int color_type(const float4*) {
  return gpx_floats;
}

GPX_FUNCTION int color_type(const int4*) {
  return gpx_ints;
}

GPX_FUNCTION int color_type(const void*) {
  return gpx_uints;
}

template <class Color>
GPX_FUNCTION gpx_view view_of(const gpx_image* header, int kind) {
  return {header, GPX_UNCHANGING(gpx_image, header)->gpx_format, kind,
          color_type((const Color*)nullptr), 0};
}

GPX_FUNCTION int side(const gpx_image* header, int axis) {
  return GPX_UNCHANGING(gpx_image, header)->gpx_size[axis];
}

template <class Color>
GPX_FUNCTION Color read(const gpx_image* header, int kind, gpx_place at) {
  return unpack<Color>(gpx_read_pixel(view_of<Color>(header, kind), at, 0));
}

template <class Color>
GPX_FUNCTION Color sample(const gpx_image* header, int kind, Sampler sampler, gpx_point at) {
  return unpack<Color>(gpx_sample(view_of<Color>(header, kind), sampler.bits, at));
}

template <class Color>
GPX_FUNCTION void write(const gpx_image* header, int kind, gpx_place at, Color color) {
  gpx_write_pixel(view_of<Color>(header, kind), at, pack(color));
}

}  // namespace detail

// The parameters for a `gpx::Image` of each kind. `Color` is what OpenCL reads from the format:
// `float4`, `int4` or `uint4`. As in OpenCL, one launch does not read what it wrote.

struct Image1D {
  __device__ int width() const { return detail::side(header, 0); }

  template <class Color = float4>
  __device__ Color read(int x) const {
    return detail::read<Color>(header, gpx_1d, {{x, 0, 0}});
  }
  template <class Color = float4>
  __device__ Color sample(Sampler sampler, float x) const {
    return detail::sample<Color>(header, gpx_1d, sampler, {{x, 0, 0}});
  }
  template <class Color>
  __device__ void write(int x, Color color) const {
    detail::write(header, gpx_1d, {{x, 0, 0}}, color);
  }

  const gpx_image* header;
};

struct Image1DBuffer {
  __device__ int width() const { return detail::side(header, 0); }

  template <class Color = float4>
  __device__ Color read(int x) const {
    return detail::read<Color>(header, gpx_1d_buffer, {{x, 0, 0}});
  }
  template <class Color>
  __device__ void write(int x, Color color) const {
    detail::write(header, gpx_1d_buffer, {{x, 0, 0}}, color);
  }

  const gpx_image* header;
};

struct Image1DArray {
  __device__ int width() const { return detail::side(header, 0); }
  __device__ int layers() const { return detail::side(header, 1); }

  template <class Color = float4>
  __device__ Color read(int x, int layer) const {
    return detail::read<Color>(header, gpx_1d_array, {{x, layer, 0}});
  }
  template <class Color = float4>
  __device__ Color sample(Sampler sampler, float x, float layer) const {
    return detail::sample<Color>(header, gpx_1d_array, sampler, {{x, layer, 0}});
  }
  template <class Color>
  __device__ void write(int x, int layer, Color color) const {
    detail::write(header, gpx_1d_array, {{x, layer, 0}}, color);
  }

  const gpx_image* header;
};

struct Image2D {
  __device__ int width() const { return detail::side(header, 0); }
  __device__ int height() const { return detail::side(header, 1); }

  template <class Color = float4>
  __device__ Color read(int x, int y) const {
    return detail::read<Color>(header, gpx_2d, {{x, y, 0}});
  }
  template <class Color = float4>
  __device__ Color sample(Sampler sampler, float x, float y) const {
    return detail::sample<Color>(header, gpx_2d, sampler, {{x, y, 0}});
  }
  template <class Color>
  __device__ void write(int x, int y, Color color) const {
    detail::write(header, gpx_2d, {{x, y, 0}}, color);
  }

  const gpx_image* header;
};

struct Image2DArray {
  __device__ int width() const { return detail::side(header, 0); }
  __device__ int height() const { return detail::side(header, 1); }
  __device__ int layers() const { return detail::side(header, 2); }

  template <class Color = float4>
  __device__ Color read(int x, int y, int layer) const {
    return detail::read<Color>(header, gpx_2d_array, {{x, y, layer}});
  }
  template <class Color = float4>
  __device__ Color sample(Sampler sampler, float x, float y, float layer) const {
    return detail::sample<Color>(header, gpx_2d_array, sampler, {{x, y, layer}});
  }
  template <class Color>
  __device__ void write(int x, int y, int layer, Color color) const {
    detail::write(header, gpx_2d_array, {{x, y, layer}}, color);
  }

  const gpx_image* header;
};

struct Image3D {
  __device__ int width() const { return detail::side(header, 0); }
  __device__ int height() const { return detail::side(header, 1); }
  __device__ int depth() const { return detail::side(header, 2); }

  template <class Color = float4>
  __device__ Color read(int x, int y, int z) const {
    return detail::read<Color>(header, gpx_3d, {{x, y, z}});
  }
  template <class Color = float4>
  __device__ Color sample(Sampler sampler, float x, float y, float z) const {
    return detail::sample<Color>(header, gpx_3d, sampler, {{x, y, z}});
  }
  template <class Color>
  __device__ void write(int x, int y, int z, Color color) const {
    detail::write(header, gpx_3d, {{x, y, z}}, color);
  }

  const gpx_image* header;
};

}  // namespace gpx
