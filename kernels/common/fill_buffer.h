// The library's buffer fill. Mirrors src/runtime/fast_paths/fill_kernels.cpp.

// Any pattern, repeated to 128 bytes.
typedef struct {
  uint4 pieces[8];
} Pattern;

#define STORES_PER_ITEM 4

// Fills the 16-byte pieces from `first` up to `end`. The work-group size is a multiple of 8.
KERNEL void fill_buffer(GLOBAL uint4* memory, ulong first, ulong end, Pattern pattern) {
  const ulong start = first + group_id() * group_size() * STORES_PER_ITEM + local_id();
  // The loop selects the piece, since a variable index would put the pattern in private memory.
  uint4 piece = pattern.pieces[0];
#pragma unroll
  for (uint i = 1; i < 8; ++i) {
    if ((start & 7) == i) {
      piece = pattern.pieces[i];
    }
  }
#pragma unroll
  for (uint i = 0; i < STORES_PER_ITEM; ++i) {
    const ulong at = start + i * group_size();
    if (at < end) {
      memory[at] = piece;
    }
  }
}
