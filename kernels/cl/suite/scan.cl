// Inclusive prefix sums within each group, four values to a work-item.

uint sum_of_earlier_items(uint value, local uint* scratch) {
  const uint lid = get_local_id(0);
  scratch[lid] = value;
  for (uint distance = 1; distance < get_local_size(0); distance *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint earlier = lid >= distance ? scratch[lid - distance] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    scratch[lid] += earlier;
  }
  return scratch[lid] - value;
}

kernel void scan(global const uint* in, global uint* out, local uint* scratch) {
  uint4 v = vload4(get_global_id(0), in);
  v.y += v.x;
  v.z += v.y;
  v.w += v.z;
  vstore4(v + sum_of_earlier_items(v.w, scratch), get_global_id(0), out);
}
