// For GPUs: one work-item a message, 16-byte loads and stores, and padding from the host.

FUNCTION void sha256_load_wide(uint* w, const GLOBAL uchar* block) {
#if ALIGNMENT >= 16
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    const uint4 words = ((const GLOBAL uint4*)block)[i];
    w[4 * i] = big_endian(words.x);
    w[4 * i + 1] = big_endian(words.y);
    w[4 * i + 2] = big_endian(words.z);
    w[4 * i + 3] = big_endian(words.w);
  }
#elif ALIGNMENT >= 8
#pragma unroll
  for (int i = 0; i < 8; ++i) {
    const uint2 words = ((const GLOBAL uint2*)block)[i];
    w[2 * i] = big_endian(words.x);
    w[2 * i + 1] = big_endian(words.y);
  }
#else
  sha256_load(w, block);
#endif
}

FUNCTION void sha256_message(const GLOBAL uchar* message, ulong length,
                             const GLOBAL Padding* padding, uint one, GLOBAL uint4* digest) {
  uint state[8];
  sha256_start(state);
#pragma unroll 1
  for (ulong blocks = length / 64; blocks != 0; --blocks, message += 64) {
    uint w[16];
    sha256_load_wide(w, message);
#ifdef NVIDIA
    // A small launch has too few warps to hide the memory's latency. A prefetch cannot fault.
    INLINE_PTX volatile("prefetch.global.L2 [%0];" : : "l"(message + 128));
#endif
    sha256_compress(state, w, one);
  }
  // The partial block stays outside the loop, where even an untaken branch costs several per cent.
  if (length % 64 != 0) {
    uint w[16];
    sha256_load_wide(w, message);
    sha256_pad(w, padding);
    sha256_compress(state, w, one);
  }
  sha256_close(state, padding, one);
#pragma unroll
  for (int i = 0; i < 2; ++i) {
    uint4 words;
    words.x = big_endian(state[4 * i]);
    words.y = big_endian(state[4 * i + 1]);
    words.z = big_endian(state[4 * i + 2]);
    words.w = big_endian(state[4 * i + 3]);
    digest[i] = words;
  }
}
