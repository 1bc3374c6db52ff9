// What the image libraries define before they include the code that HIP C++ shares with them.

#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable

#define GPX_FUNCTION static inline __attribute__((always_inline))
#define GPX_GLOBAL __global
#define GPX_ASM __asm__
// A load from constant memory is known to be invariant, so it can be shared, hoisted and batched.
#define GPX_UNCHANGING(type, pointer) ((const __constant type*)(ulong)(pointer))
#define gpx_bits_of as_uint
#define gpx_float_of as_float
#define gpx_floor __builtin_floorf
#define gpx_rint __builtin_rintf
#define gpx_fmin __builtin_fminf
#define gpx_fmax __builtin_fmaxf
#define gpx_half_to_float(bits) ((float)as_half((ushort)(bits)))
#define gpx_float_to_half(value) as_ushort((half)(value))

#define GPX_BUILTIN __attribute__((always_inline, overloadable))
#define GPX_NAME(name) name
#define GPX_IMAGE(access, type) access type
#define GPX_HAS_READ_WRITE
#define GPX_BUFFER_KIND gpx_1d_buffer

#ifdef __NVPTX__
#define GPX_HEADER_OF(image) __builtin_astype(image, const __global gpx_image*)
#else
#define GPX_HEADER_OF(image) \
  ((const __global gpx_image*)(ulong)__builtin_astype(image, const __constant void*))
#endif

// A sampler is a pointer to the compiler, but holds only its own bits.
#define GPX_SAMPLER sampler_t
#define GPX_BITS_OF(sampler) ((uint)(ulong)__builtin_astype(sampler, const __constant void*))

__attribute__((always_inline)) const __constant void* __translate_sampler_initializer(int bits) {
  return (const __constant void*)(ulong)(uint)bits;
}
