// Loads a block that may start at any byte, as aligned words. It reads up to 68 bytes.
FUNCTION void sha256_load(uint* w, const GLOBAL uchar* block) {
  const uint skew = (uint)((size_t)block & 3);
  const GLOBAL uint* words = (const GLOBAL uint*)(block - skew);
  uint low = words[0];
#pragma unroll
  for (int i = 0; i < 16; ++i) {
    const uint high = words[i + 1];
    w[i] = big_endian_at(low, high, skew);
    low = high;
  }
}
