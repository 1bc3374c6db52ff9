// What the tuned kernels share. All messages of a launch have one length, so the host works out
// their padding once. It comes in a buffer, since as an argument it would spill AMD's scalar
// registers. Mirrors Padding in workloads/sha256/padding.hpp.

typedef struct __attribute__((aligned(16))) {
  // The last, partial block is (data & keep) | set.
  uint keep[16];
  uint set[16];
  // The schedule of a closing block that holds no data, and so is the same for every message.
  uint schedule[64];
  uint has_closing_block;
} Padding;

FUNCTION void sha256_pad(word* w, const GLOBAL Padding* padding) {
#pragma unroll
  for (int i = 0; i < 16; ++i) {
    w[i] = (w[i] & padding->keep[i]) | padding->set[i];
  }
}

FUNCTION void sha256_close(word* state, const GLOBAL Padding* padding, uint one) {
  if (padding->has_closing_block == 0) {
    return;
  }
  word v[8] = {state[0], state[1], state[2], state[3], state[4], state[5], state[6], state[7]};
#pragma unroll
  for (int t = 0; t < 64; ++t) {
    sha256_round(v, padding->schedule[t] + sha256_constants[t], one);
  }
#pragma unroll
  for (int i = 0; i < 8; ++i) {
    state[i] = add(v[i], state[i], one);
  }
}
