// What the harness itself runs, to find a device's peaks and to empty its caches.

kernel void gpx_copy(global float4* out, global const float4* in) {
  out[get_global_id(0)] = in[get_global_id(0)];
}

// A group reads READS times its size. It stores nothing, as the input is all zeros.
kernel void gpx_read(global float4* out, global const float4* in) {
  in += get_group_id(0) * get_local_size(0) * READS + get_local_id(0);
  float4 sum = 0;
  for (int read = 0; read < READS; ++read) {
    sum += in[read * get_local_size(0)];
  }
  if (sum.x + sum.y + sum.z + sum.w != 0) {
    out[0] = sum;
  }
}

// Eight independent chains of a vector each keep the pipelines of a GPU or a CPU full.
kernel void gpx_multiply_add(global REAL* out, float factor) {
  REAL chains[8];
#pragma unroll
  for (int chain = 0; chain < 8; ++chain) {
    chains[chain] = out[chain] + (float)get_global_id(0);
  }
#pragma unroll 8
  for (int round = 0; round < ROUNDS; ++round) {
#pragma unroll
    for (int chain = 0; chain < 8; ++chain) {
      chains[chain] = chains[chain] * factor + factor;
    }
  }
  REAL sum = 0;
#pragma unroll
  for (int chain = 0; chain < 8; ++chain) {
    sum += chains[chain];
  }
  if (any(sum < 0)) {
    out[0] = sum;
  }
}
