// HIP C++'s spelling of what the code in kernels/common needs.

// 256 is OpenCL's default bound on AMD. Under HIP's default of 1,024, the compiler spills.
#ifdef FAST_DOUBLES
// Doubles take pairs of registers. This allows 80 registers, where the compiler would stop at 64.
#define KERNEL __global__ __launch_bounds__(256, 3)
#else
#define KERNEL __global__ __launch_bounds__(256)
#endif
// For NVIDIA alone: groups of 256, with up to 128 registers for each work-item.
#define KERNEL_OF_FULL_GROUPS __global__ __launch_bounds__(256, 2)
#define FUNCTION static __device__ inline __attribute__((always_inline))
#define TABLE static __device__ const
#define GLOBAL
#define SHARED __shared__
#define BARRIER() __syncthreads()
#define INLINE_PTX asm

#define global_id() (group_id() * blockDim.x + threadIdx.x)
#define group_id() ((ulong)blockIdx.x)
#define group_size() blockDim.x
#define local_id() threadIdx.x

// Macros, since some versions of hiprtc have these names as types and some do not.
#define uchar unsigned char
#define uint unsigned int
#define ulong unsigned long

using word = uint;

// The big-endian word that starts `skew` bytes into the pair `low`, `high`.
#ifdef __CUDA_ARCH__
FUNCTION uint big_endian_at(uint low, uint high, uint skew) {
  return __byte_perm(low, high, 0x0123 + 0x1111 * skew);
}

FUNCTION uint big_endian(uint x) {
  return big_endian_at(x, 0, 0);
}
#else
FUNCTION uint big_endian(uint x) {
  return __builtin_bswap32(x);
}

FUNCTION uint big_endian_at(uint low, uint high, uint skew) {
  return big_endian((uint)((((ulong)high << 32) | low) >> (8 * skew)));
}
#endif
