// Each group sums its own stretch of the input.

__kernel void reduce(__global const float* in, __global float* sums, unsigned int per_group,
                     __local float* partial) {
  const unsigned int lid = get_local_id(0);
  __global const float* stretch = in + get_group_id(0) * per_group;

  float sum = 0.0f;
  for (unsigned int i = lid; i < per_group; i += get_local_size(0)) {
    sum += stretch[i];
  }
  partial[lid] = sum;
  for (unsigned int active = get_local_size(0) / 2; active > 0; active >>= 1) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid < active) {
      partial[lid] += partial[lid + active];
    }
  }
  if (lid == 0) {
    sums[get_group_id(0)] = partial[0];
  }
}
