// clang-format off
#include "words.h"
#include "../common/arithmetic.h"
#include "../common/sha256_block.h"
#include "../common/sha256_load.h"
#include "../common/sha256_padded.h"
#include "../common/sha256_tuned.h"
// clang-format on

__kernel void sha256(const __global uchar* data, ulong stride, ulong length, ulong count,
                     __global uint4* digests, const __global Padding* restrict padding, uint one) {
  const ulong id = get_global_id(0);
  if (id < count) {
    sha256_message(data + id * stride, length, padding, one, digests + id * 2);
  }
}
