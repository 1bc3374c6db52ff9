// For CPUs: a work-item hashes LANES messages at once, one in each lane of its vectors.

// clang-format off
#include "words.h"
#include "../common/arithmetic.h"
#include "../common/sha256_block.h"
#include "../common/sha256_padded.h"
// clang-format on

typedef struct __attribute__((packed)) {
  word value;
} UnalignedWord;

// Turns 16 vectors that hold one block after another into 16 that each hold one word of every
// block. Each pass, which parts even from odd elements, rotates the bits of their index by one.
FUNCTION void transpose(word* w) {
#pragma unroll
  for (int pass = 0; pass < 4; ++pass) {
    word parted[16];
#pragma unroll
    for (int i = 0; i < 8; ++i) {
      parted[i] = (word)(w[2 * i].even, w[2 * i + 1].even);
      parted[i + 8] = (word)(w[2 * i].odd, w[2 * i + 1].odd);
    }
#pragma unroll
    for (int i = 0; i < 16; ++i) {
      w[i] = parted[i];
    }
  }
}

__kernel void sha256(const __global uchar* data, ulong stride, ulong length, ulong count,
                     __global uint* digests, const __global Padding* restrict padding, uint one) {
  const ulong first = get_global_id(0) * LANES;
  if (first >= count) {
    return;
  }
  // Lanes past the last message hash that one again, and are not stored.
  const uint used = count - first < LANES ? (uint)(count - first) : LANES;
  word state[8];
  sha256_start(state);
  for (ulong done = 0; done < length; done += 64) {
    word w[16];
#pragma unroll
    for (uint i = 0; i < 16; ++i) {
      const uint lane = i * LANES / 16;
      const __global uchar* block =
          data + (first + (lane < used ? lane : used - 1)) * stride + done;
      w[i] = big_endian(((const __global UnalignedWord*)block)[i % (16 / LANES)].value);
    }
    transpose(w);
    if (length - done < 64) {
      sha256_pad(w, padding);
    }
    sha256_compress(state, w, one);
  }
  sha256_close(state, padding, one);

  union {
    word vectors[8];
    uint lanes[8][LANES];
  } result;
#pragma unroll
  for (int i = 0; i < 8; ++i) {
    result.vectors[i] = big_endian(state[i]);
  }
  for (uint lane = 0; lane < used; ++lane) {
#pragma unroll
    for (int i = 0; i < 8; ++i) {
      digests[(first + lane) * 8 + i] = result.lanes[i][lane];
    }
  }
}
