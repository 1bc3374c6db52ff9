#pragma once

namespace raw {

inline constexpr auto opencl_prelude = R"(
#define KERNEL __kernel
#define GLOBAL __global
#define TABLE __constant
#define ID get_global_id(0)
#define SWAP(x) as_uint(as_uchar4(x).wzyx)
)";

inline constexpr auto hip_prelude = R"(
#define KERNEL extern "C" __global__ __launch_bounds__(256)
#define GLOBAL
#define TABLE static __device__ const
#define ID ((unsigned long)blockIdx.x * blockDim.x + threadIdx.x)
#define SWAP(x) __byte_perm(x, 0, 0x0123)
)";

inline constexpr auto add_kernel = R"(
KERNEL void add(GLOBAL unsigned* sum, const GLOBAL unsigned* more, unsigned factor, unsigned term) {
  sum[0] += more[0] * factor + term;
})";

/// One work-item a message, unrolled, with 32-bit loads. It is built for one LENGTH, so the
/// compiler folds the padding, as it would in a program for one job.
inline constexpr auto sha256_kernel = R"(
TABLE unsigned K[64] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2};

#define ROTATE(x, n) (((x) >> (n)) | ((x) << (32 - (n))))
#define BLOCKS ((LENGTH + 8) / 64 + 1)

#define COMPRESS()                                                                            \
  unsigned a = s[0], b = s[1], c = s[2], d = s[3], e = s[4], f = s[5], g = s[6], h = s[7];    \
  _Pragma("unroll") for (int t = 0; t < 64; ++t) {                                            \
    if (t >= 16) {                                                                            \
      const unsigned x = w[(t - 15) & 15], y = w[(t - 2) & 15];                               \
      w[t & 15] += (ROTATE(x, 7) ^ ROTATE(x, 18) ^ (x >> 3)) + w[(t - 7) & 15] +              \
                   (ROTATE(y, 17) ^ ROTATE(y, 19) ^ (y >> 10));                               \
    }                                                                                         \
    const unsigned t1 = h + (ROTATE(e, 6) ^ ROTATE(e, 11) ^ ROTATE(e, 25)) +                  \
                        (g ^ (e & (f ^ g))) + K[t] + w[t & 15];                               \
    const unsigned t2 = (ROTATE(a, 2) ^ ROTATE(a, 13) ^ ROTATE(a, 22)) +                      \
                        ((a & b) | (c & (a | b)));                                            \
    h = g, g = f, f = e, e = d + t1, d = c, c = b, b = a, a = t1 + t2;                        \
  }                                                                                           \
  s[0] += a, s[1] += b, s[2] += c, s[3] += d, s[4] += e, s[5] += f, s[6] += g, s[7] += h

#define PADDED_BLOCK(block)                                                                   \
  if ((block) < BLOCKS) {                                                                     \
    _Pragma("unroll") for (int i = 0; i < 16; ++i) {                                          \
      const int at = (block) * 16 + i;                                                        \
      w[i] = at < LENGTH / 4 ? SWAP(message[at]) : at == LENGTH / 4 ? 0x80000000u             \
           : at == BLOCKS * 16 - 1 ? LENGTH * 8u : 0;                                         \
    }                                                                                         \
    COMPRESS();                                                                               \
  }

KERNEL void sha256(const GLOBAL unsigned* data, GLOBAL unsigned* digests, unsigned long count) {
  if (ID >= count) return;
  const GLOBAL unsigned* message = data + ID * (LENGTH / 4);
  unsigned s[8] = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
                   0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};
  unsigned w[16];
#pragma unroll 1
  for (int block = 0; block < LENGTH / 64; ++block) {
#pragma unroll
    for (int i = 0; i < 16; ++i) w[i] = SWAP(message[block * 16 + i]);
    COMPRESS();
  }
  PADDED_BLOCK(LENGTH / 64)
  PADDED_BLOCK(LENGTH / 64 + 1)
#pragma unroll
  for (int i = 0; i < 8; ++i) digests[ID * 8 + i] = SWAP(s[i]);
})";

inline constexpr unsigned sha256_group_size = 64;

}  // namespace raw
