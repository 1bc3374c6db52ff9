// OpenCL C's spelling of what the code in kernels/common needs. With LANES, a word is a vector.

#define KERNEL __kernel
#define KERNEL_OF_FULL_GROUPS __kernel __attribute__((reqd_work_group_size(256, 1, 1)))
#define FUNCTION static inline __attribute__((always_inline))
#define TABLE __constant
#define GLOBAL __global
#define SHARED __local
#define BARRIER() barrier(CLK_LOCAL_MEM_FENCE)
#define INLINE_PTX __asm__

#ifdef FAST_DOUBLES
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#define global_id() get_global_id(0)
#define group_id() get_group_id(0)
#define group_size() get_local_size(0)
#define local_id() get_local_id(0)

#ifdef LANES
#define PASTE(a, b) a##b
#define WITH_LANES(name, lanes) PASTE(name, lanes)
typedef WITH_LANES(uint, LANES) word;
#else
typedef uint word;
#endif

// The big-endian word that starts `skew` bytes into the pair `low`, `high`.
#ifdef NVIDIA
FUNCTION uint big_endian_at(uint low, uint high, uint skew) {
  uint result;
  __asm__("prmt.b32 %0, %1, %2, %3;"
          : "=r"(result)
          : "r"(low), "r"(high), "r"(0x0123 + 0x1111 * skew));
  return result;
}

FUNCTION uint big_endian(uint x) {
  return big_endian_at(x, 0, 0);
}
#else
FUNCTION word big_endian(word x) {
  return (x << 24) | ((x & 0xff00) << 8) | ((x >> 8) & 0xff00) | (x >> 24);
}

#ifndef LANES
FUNCTION uint big_endian_at(uint low, uint high, uint skew) {
  return big_endian((uint)((((ulong)high << 32) | low) >> (8 * skew)));
}
#endif
#endif
