// Each group counts the bytes of its own stretch of the input, with local atomics.

#define BINS 256

__kernel void histogram(__global const uchar4* data, __global uint* counts, int per_group) {
  __local uint bins[BINS];
  for (int i = get_local_id(0); i < BINS; i += get_local_size(0)) {
    bins[i] = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  for (int i = get_local_id(0); i < per_group; i += get_local_size(0)) {
    uchar4 bytes = data[get_group_id(0) * per_group + i];
    atomic_inc(&bins[bytes.x]);
    atomic_inc(&bins[bytes.y]);
    atomic_inc(&bins[bytes.z]);
    atomic_inc(&bins[bytes.w]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  for (int i = get_local_id(0); i < BINS; i += get_local_size(0)) {
    counts[get_group_id(0) * BINS + i] = bins[i];
  }
}
