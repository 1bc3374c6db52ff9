// The small kernels of the runtime probes.

// One work-item adds up the arguments, so the total tells how many launches ran.
KERNEL void tick(GLOBAL ulong* total, uint a, uint b, uint c) {
  *total += a + b + c;
}

KERNEL void tick_many(GLOBAL ulong* total, const GLOBAL uint* p, const GLOBAL uint* q,
                      const GLOBAL uint* r, uint a, uint b, uint c, uint d, uint e, uint f, uint g,
                      uint h, uint i, uint j, uint k, uint l) {
  *total += *p + *q + *r + a + b + c + d + e + f + g + h + i + j + k + l;
}

// Keeps a work-item busy, with no use of memory.
KERNEL void spin(GLOBAL uint* results, uint seed, uint steps) {
  for (; steps != 0; --steps) {
    seed = seed * seed + steps;
  }
  results[global_id()] = seed;
}

KERNEL void stream_copy(GLOBAL float4* out, const GLOBAL float4* a, ulong count) {
  if (global_id() < count) {
    out[global_id()] = a[global_id()];
  }
}

KERNEL void stream_triad(GLOBAL float4* out, const GLOBAL float4* a, const GLOBAL float4* b,
                         float scale, ulong count) {
  if (global_id() < count) {
    const float4 other = b[global_id()];
    float4 sum = a[global_id()];
    sum.x += scale * other.x;
    sum.y += scale * other.y;
    sum.z += scale * other.z;
    sum.w += scale * other.w;
    out[global_id()] = sum;
  }
}

// Each group, of a power of two up to 256, sums 16 elements for each of its work-items.
KERNEL void stream_dot(GLOBAL float* sums, const GLOBAL float4* a, const GLOBAL float4* b,
                       ulong count) {
  SHARED float partial[256];
  float sum = 0;
#pragma unroll
  for (uint i = 0; i < 16; ++i) {
    const ulong at = (group_id() * 16 + i) * group_size() + local_id();
    if (at < count) {
      const float4 left = a[at];
      const float4 right = b[at];
      sum += left.x * right.x + left.y * right.y + left.z * right.z + left.w * right.w;
    }
  }
  partial[local_id()] = sum;
  for (uint step = (uint)group_size() / 2; step != 0; step /= 2) {
    BARRIER();
    if (local_id() < step) {
      partial[local_id()] += partial[local_id() + step];
    }
  }
  if (local_id() == 0) {
    sums[group_id()] = partial[0];
  }
}
