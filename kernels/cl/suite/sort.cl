// Each group sorts 512 keys with a bitonic network.

#define KEYS 512

__kernel void sort(__global const uint* in, __global uint* out) {
  __local uint keys[KEYS];
  const uint t = get_local_id(0);
  const uint first = get_group_id(0) * KEYS;
  keys[t] = in[first + t];
  keys[t + KEYS / 2] = in[first + t + KEYS / 2];

  for (uint size = 2; size <= KEYS; size <<= 1) {
    for (uint stride = size / 2; stride > 0; stride >>= 1) {
      barrier(CLK_LOCAL_MEM_FENCE);
      const uint low = 2 * t - (t & (stride - 1));
      const bool ascending = (low & size) == 0;
      const uint a = keys[low], b = keys[low + stride];
      if ((a > b) == ascending) {
        keys[low] = b;
        keys[low + stride] = a;
      }
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  out[first + t] = keys[t];
  out[first + t + KEYS / 2] = keys[t + KEYS / 2];
}
