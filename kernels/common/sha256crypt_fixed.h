// The rounds of SHA-256 crypt, built for one PASSWORD_LENGTH and SALT_LENGTH. Every byte's place
// is then a constant, so messages are put together in registers.

#define LONGEST_MESSAGE (32 + SALT_LENGTH + 2 * PASSWORD_LENGTH)
#define MOST_DATA_BLOCKS ((LONGEST_MESSAGE + 63) / 64)

FUNCTION int length_of(uint kind) {
  return 32 + PASSWORD_LENGTH + ((kind & WITH_SALT) != 0 ? SALT_LENGTH : 0) +
         ((kind & WITH_PASSWORD) != 0 ? PASSWORD_LENGTH : 0);
}

// Whether the message ends with a block that holds none of its bytes.
FUNCTION bool closes_apart(int length) {
  return length % 64 == 0 || length % 64 >= 56;
}

// The word that starts at byte `at` of a piece that repeats 8 words; zero outside the piece.
FUNCTION word word_of_piece(const word* words, int length, int at) {
  if (at <= -4 || at >= length) {
    return 0;
  }
  const int index = (at + 32) / 4;
  const int skew = 8 * ((at + 32) % 4);
  word value = words[index % 8];
  if (skew != 0) {
    value = (value << skew) | (words[(index + 1) % 8] >> (32 - skew));
  }
  const uint from_start = at < 0 ? 0xffffffffu >> (8 * -at) : 0xffffffffu;
  const uint up_to_end = length - at < 4 ? ~(0xffffffffu >> (8 * (length - at))) : 0xffffffffu;
  return value & (from_start & up_to_end);
}

FUNCTION uint padding_word(int length, int at) {
  const uint mark = at <= length && length < at + 4 ? 0x80000000u >> (8 * (length - at)) : 0;
  return mark | (at == (length + 8) / 64 * 64 + 60 ? (uint)length * 8 : 0);
}

FUNCTION void make_block(word* w, uint kind, int block, const word* digest, const word* password,
                         const word* salt) {
  const int length = length_of(kind);
  const bool digest_is_last = (kind & PASSWORD_FIRST) != 0;
  const int salt_at = digest_is_last ? PASSWORD_LENGTH : 32;
  const int salt_length = (kind & WITH_SALT) != 0 ? SALT_LENGTH : 0;
  const int middle_length = (kind & WITH_PASSWORD) != 0 ? PASSWORD_LENGTH : 0;
#pragma unroll
  for (int i = 0; i < 16; ++i) {
    const int at = block * 64 + i * 4;
    w[i] = word_of_piece(digest, 32, at - (digest_is_last ? length - 32 : 0)) |
           word_of_piece(password, PASSWORD_LENGTH,
                         at - (digest_is_last ? 0 : length - PASSWORD_LENGTH)) |
           word_of_piece(salt, salt_length, at - salt_at) |
           word_of_piece(password, middle_length, at - salt_at - salt_length) |
           padding_word(length, at);
  }
}

// The closing block holds only padding, so the compiler works out its schedule.
FUNCTION void compress_closing_block(word* state, int length, uint one) {
  word w[16];
  word v[8] = {state[0], state[1], state[2], state[3], state[4], state[5], state[6], state[7]};
#pragma unroll
  for (int t = 0; t < 64; ++t) {
    w[t & 15] = t < 16 ? (word)padding_word(length, (length + 8) / 64 * 64 + 4 * t)
                       : w[t & 15] + small_sigma0(w[(t - 15) & 15]) + w[(t - 7) & 15] +
                             small_sigma1(w[(t - 2) & 15]);
    sha256_round(v, w[t & 15] + sha256_constants[t], one);
  }
#pragma unroll
  for (int i = 0; i < 8; ++i) {
    state[i] = add(v[i], state[i], one);
  }
}

// A case for each kind and block, all of which share one copy of the compression function: a copy
// each would overflow the instruction cache. Macros, since compilers unroll only so much.
#define BLOCK(kind, block)                              \
  case 8 * (block) + (kind):                            \
    make_block(w, kind, block, digest, password, salt); \
    break;
#define BLOCKS(n) \
  BLOCK(0, n) BLOCK(1, n) BLOCK(2, n) BLOCK(3, n) BLOCK(4, n) BLOCK(5, n) BLOCK(6, n) BLOCK(7, n)
#define CLOSE(of_kind)                                                             \
  if (closes_apart(length_of(of_kind)) && (kind & ~PASSWORD_FIRST) == (of_kind)) { \
    compress_closing_block(next, length_of(of_kind), one);                         \
  }

#ifdef NVIDIA
// Without these launch bounds the compiler saves registers, and the loop runs 10% slower.
#define ROUNDS_KERNEL KERNEL_OF_FULL_GROUPS
#else
#define ROUNDS_KERNEL KERNEL
#endif

// With LANES, `row_size`, `first` and `end` count vectors.
ROUNDS_KERNEL void rounds(GLOBAL word* state, ulong row_size, ulong first, ulong end, uint round,
                          uint last_round, uint one) {
  const bool is_inside = first + global_id() < end;
#ifndef NVIDIA
  // Keeping the flag through the loop would spill on gfx9.
  if (!is_inside) {
    return;
  }
#endif
  // On NVIDIA every work-item must reach the barrier, so those past the end repeat the last one's
  // work.
  const ulong id = is_inside ? first + global_id() : end - 1;
  word digest[8];
  word password[8];
  word salt[8];
#pragma unroll
  for (uint i = 0; i < 8; ++i) {
    digest[i] = state[(DIGEST_ROW + i) * row_size + id];
    password[i] = state[(PASSWORD_ROW + i) * row_size + id];
    salt[i] = state[(SALT_ROW + i % 4) * row_size + id];
  }
#pragma unroll 1
  for (; round <= last_round; ++round) {
#ifdef NVIDIA
    // The barrier orders nothing, but warps that stay together share the instruction cache: 6%
    // faster.
    BARRIER();
#endif
    const uint kind = kind_of_round(round);
    const uint blocks = MOST_DATA_BLOCKS == 1 ? 1 : (uint)(length_of(kind) + 63) / 64;
    word next[8];
    sha256_start(next);
#pragma unroll 1
    for (uint block = 0; block < blocks; ++block) {
      word w[16];
      // clang-format off
      switch (8 * block + kind) {
        default:
        BLOCKS(0)
#if MOST_DATA_BLOCKS > 1
        BLOCKS(1) BLOCKS(2)
#endif
#if MOST_DATA_BLOCKS > 3
        BLOCKS(3) BLOCKS(4) BLOCKS(5) BLOCKS(6) BLOCKS(7) BLOCKS(8)
#endif
      }
      // clang-format on
      sha256_compress(next, w, one);
    }
    CLOSE(0);
    CLOSE(WITH_SALT);
    CLOSE(WITH_PASSWORD);
    CLOSE(WITH_SALT | WITH_PASSWORD);
#pragma unroll
    for (int i = 0; i < 8; ++i) {
      digest[i] = next[i];
    }
  }
  if (is_inside) {
#pragma unroll
    for (uint i = 0; i < 8; ++i) {
      state[(DIGEST_ROW + i) * row_size + id] = digest[i];
    }
  }
}
