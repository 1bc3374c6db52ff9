// The textbook way: one work-item a message, unrolled rounds, 32-bit loads.

FUNCTION void sha256_absorb(uint* state, const GLOBAL uchar* bytes, ulong blocks) {
  for (; blocks != 0; --blocks, bytes += 64) {
    uint w[16];
#if ALIGNMENT >= 4
#pragma unroll
    for (int i = 0; i < 16; ++i) {
      w[i] = big_endian(((const GLOBAL uint*)bytes)[i]);
    }
#else
    sha256_load(w, bytes);
#endif
    sha256_compress(state, w, 1);
  }
}

// `tail` holds the last `length % 64` bytes of the message.
FUNCTION void sha256_finish(uint* state, const GLOBAL uchar* tail, ulong length) {
  const int rest = (int)(length % 64);
  const int end = rest < 56 ? 64 : 128;
  for (int start = 0; start < end; start += 64) {
    uint w[16] = {0};
    if (start < rest) {
      sha256_load(w, tail);
    }
#pragma unroll
    for (int i = 0; i < 16; ++i) {
      const int left = rest - start - 4 * i;
      if (left < 0) {
        w[i] = 0;
      } else if (left < 4) {
        w[i] = (w[i] & ~(0xffffffffu >> (8 * left))) | (0x80000000u >> (8 * left));
      }
    }
    if (start + 64 == end) {
      w[14] = (uint)(length >> 29);
      w[15] = (uint)(length << 3);
    }
    sha256_compress(state, w, 1);
  }
}

FUNCTION void sha256_store(GLOBAL uint* digest, const uint* state) {
#pragma unroll
  for (int i = 0; i < 8; ++i) {
    digest[i] = big_endian(state[i]);
  }
}

FUNCTION void sha256_message(const GLOBAL uchar* message, ulong length, GLOBAL uint* digest) {
  uint state[8];
  sha256_start(state);
  sha256_absorb(state, message, length / 64);
  sha256_finish(state, message + length / 64 * 64, length);
  sha256_store(digest, state);
}

// Hashes `length` bytes of a message of `total`, of which `before` were hashed by earlier calls.
// Between calls `digest` holds the state. Every piece but the last is in whole blocks.
FUNCTION void sha256_continue(const GLOBAL uchar* piece, ulong length, ulong before, ulong total,
                              GLOBAL uint* digest) {
  uint state[8];
#pragma unroll
  for (int i = 0; i < 8; ++i) {
    state[i] = before == 0 ? sha256_initial[i] : big_endian(digest[i]);
  }
  sha256_absorb(state, piece, length / 64);
  if (before + length == total) {
    sha256_finish(state, piece + length / 64 * 64, total);
  }
  sha256_store(digest, state);
}
