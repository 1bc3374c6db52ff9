// The pull of all bodies on each one. A body's w is its mass.

__kernel void nbody(__global const float4* bodies, __global float4* acceleration, int count,
                    float softening, __local float4* tile) {
  const int lid = get_local_id(0);
  const int size = get_local_size(0);
  const float3 own = bodies[get_global_id(0)].xyz;

  float3 sum = (float3)(0.0f);
  for (int first = 0; first < count; first += size) {
    tile[lid] = bodies[first + lid];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int j = 0; j < size; j++) {
      const float3 d = tile[j].xyz - own;
      const float inverse = 1.0f / sqrt(dot(d, d) + softening);
      sum += d * (tile[j].w * inverse * inverse * inverse);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  acceleration[get_global_id(0)] = (float4)(sum / count, 0.0f);
}
