// clang-format off
#include "words.h"
#include "../common/arithmetic.h"
#include "../common/sha256_block.h"
#include "../common/sha256_load.h"
#include "../common/sha256_padded.h"
#include "../common/sha256_tuned.h"
// clang-format on

KERNEL void sha256(const uchar* data, ulong stride, ulong length, ulong count, uint4* digests,
                   const Padding* __restrict__ padding, uint one) {
  const ulong id = global_id();
  if (id < count) {
    sha256_message(data + id * stride, length, padding, one, digests + id * 2);
  }
}
