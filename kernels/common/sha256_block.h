// SHA-256's compression function (FIPS 180-4), for a `word` that is a scalar or a vector of lanes.
// The language's words.h comes first.

TABLE uint sha256_initial[8] = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
                                0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};

TABLE uint sha256_constants[64] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2};

// Compilers know this form as a rotation; PoCL's rotate() on vectors is a call.
FUNCTION word rotate_right(word x, uint bits) {
  return (x >> bits) | (x << (32 - bits));
}

FUNCTION word choose(word x, word y, word z) {
  return z ^ (x & (y ^ z));
}

FUNCTION word majority(word x, word y, word z) {
  return (x & y) | (z & (x | y));
}

FUNCTION word small_sigma0(word x) {
  return rotate_right(x, 7) ^ rotate_right(x, 18) ^ (x >> 3);
}

FUNCTION word small_sigma1(word x) {
  return rotate_right(x, 17) ^ rotate_right(x, 19) ^ (x >> 10);
}

#ifdef BALANCE_PIPES
// With one rotation last, NVIDIA does it and the addition that follows in one instruction, LEA.HI.
FUNCTION word big_sigma0(word x) {
  return rotate_right(x ^ rotate_right(x, 11) ^ rotate_right(x, 20), 2);
}

FUNCTION word big_sigma1(word x) {
  return rotate_right(x ^ rotate_right(x, 5) ^ rotate_right(x, 19), 6);
}
#else
FUNCTION word big_sigma0(word x) {
  return rotate_right(x, 2) ^ rotate_right(x, 13) ^ rotate_right(x, 22);
}

FUNCTION word big_sigma1(word x) {
  return rotate_right(x, 6) ^ rotate_right(x, 11) ^ rotate_right(x, 25);
}
#endif

FUNCTION void sha256_start(word* state) {
#pragma unroll
  for (int i = 0; i < 8; ++i) {
    state[i] = sha256_initial[i];
  }
}

// Makes room for a round's new first and fifth words.
FUNCTION void shift_in(word* v, word first, word fifth) {
  v[7] = v[6];
  v[6] = v[5];
  v[5] = v[4];
  v[4] = fifth;
  v[3] = v[2];
  v[2] = v[1];
  v[1] = v[0];
  v[0] = first;
}

// A round's `input` is its constant plus its word of the schedule. next_word() makes word `t` of
// the schedule from the 16 before it. `one` is for add().
#ifdef THREE_WORD_INSTRUCTION
FUNCTION void sha256_round(word* v, word input, uint one) {
  const word chosen = pick_bits(v[4], v[5], v[6]);
  const word rest =
      xor_add(rotate_right(v[4], 6) ^ rotate_right(v[4], 11), rotate_right(v[4], 25), input + v[7]);
  const word t2 = xor_add(rotate_right(v[0], 2) ^ rotate_right(v[0], 13), rotate_right(v[0], 22),
                          pick_bits(v[0] ^ v[1], v[2], v[1]));
  shift_in(v, add3(rest, chosen, t2), add3(rest, chosen, v[3]));
}

FUNCTION word next_word(const word* w, int t, uint one) {
  const word older = w[(t - 15) & 15];
  const word newer = w[(t - 2) & 15];
  const word rest = xor_add(rotate_right(older, 7) ^ rotate_right(older, 18), older >> 3,
                            w[t & 15] + w[(t - 7) & 15]);
  return xor_add(rotate_right(newer, 17) ^ rotate_right(newer, 19), newer >> 10, rest);
}
#else
// On NVIDIA, one add() in each chain keeps the compiler from joining additions in threes. It then
// gives the others to the multiply-add pipe by itself, with no register for `one`.
FUNCTION void sha256_round(word* v, word input, uint one) {
  const word rest = choose(v[4], v[5], v[6]) + add(input, v[7], one);
  const word t1 = big_sigma1(v[4]) + rest;
  const word t2 = big_sigma0(v[0]) + majority(v[0], v[1], v[2]);
  const word fifth = t1 + v[3];
  shift_in(v, t1 + t2, fifth);
}

FUNCTION word next_word(const word* w, int t, uint one) {
  const word older = w[(t - 15) & 15];
  const word newer = w[(t - 2) & 15];
#ifdef FAST_DOUBLES
  const word sigma0 =
      rotate_right(older, 7) ^ rotate_as_double(older, 18) ^ shift_as_double(older, 3);
  const word sigma1 =
      rotate_as_double(newer, 17) ^ rotate_as_double(newer, 19) ^ shift_as_double(newer, 10);
#else
  const word sigma0 = small_sigma0(older);
  const word sigma1 = small_sigma1(newer);
#endif
  return sigma1 + add(w[(t - 7) & 15], sigma0 + w[t & 15], one);
}
#endif

// `w` holds the block's 16 words, and is overwritten.
FUNCTION void sha256_compress(word* state, word* w, uint one) {
  word v[8] = {state[0], state[1], state[2], state[3], state[4], state[5], state[6], state[7]};
#pragma unroll
  for (int t = 0; t < 64; ++t) {
    if (t >= 16) {
      w[t & 15] = next_word(w, t, one);
    }
    sha256_round(v, w[t & 15] + sha256_constants[t], one);
  }
#pragma unroll
  for (int i = 0; i < 8; ++i) {
    state[i] = add(v[i], state[i], one);
  }
}
