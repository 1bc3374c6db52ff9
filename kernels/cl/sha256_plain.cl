// clang-format off
#include "words.h"
#include "../common/arithmetic.h"
#include "../common/sha256_block.h"
#include "../common/sha256_load.h"
#include "../common/sha256_plain.h"
// clang-format on

__kernel void sha256(const __global uchar* data, ulong stride, ulong length, ulong count,
                     __global uint* digests) {
  const ulong id = get_global_id(0);
  if (id < count) {
    sha256_message(data + id * stride, length, digests + id * 8);
  }
}

__kernel void sha256_piece(const __global uchar* data, ulong offset, ulong length, ulong before,
                           ulong total, __global uint* digests, ulong index) {
  // The id is 0. Without it all values are uniform, which takes AMD's compiler a minute.
  const ulong id = get_global_id(0);
  sha256_continue(data + offset + id, length, before, total, digests + (index + id) * 8);
}
