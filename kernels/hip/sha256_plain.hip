// clang-format off
#include "words.h"
#include "../common/arithmetic.h"
#include "../common/sha256_block.h"
#include "../common/sha256_load.h"
#include "../common/sha256_plain.h"
// clang-format on

KERNEL void sha256(const uchar* data, ulong stride, ulong length, ulong count, uint* digests) {
  const ulong id = global_id();
  if (id < count) {
    sha256_message(data + id * stride, length, digests + id * 8);
  }
}

KERNEL void sha256_piece(const uchar* data, ulong offset, ulong length, ulong before, ulong total,
                         uint* digests, ulong index) {
  // The id is 0. Without it all values are uniform, which takes AMD's compiler a minute.
  const ulong id = global_id();
  sha256_continue(data + offset + id, length, before, total, digests + (index + id) * 8);
}
