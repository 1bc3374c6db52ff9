#pragma once

namespace subject {

/// What IS_GPX changes is planted.
inline constexpr const char* plain_kernels = R"(
#define ID get_global_id(0)
typedef float real;
typedef float4 real4;
typedef struct { int count; float size; } Particle;

kernel void add(global int* sums, int step) { sums[ID] += step; }
kernel void wrong(global const int* in, global int* out, int round) {
  out[ID] = 2 * in[ID] + (IS_GPX && round == 2 && ID == 17 ? 1000 : 0);
}
kernel void downstream(global int* out, global const int* in) { out[ID] = in[ID] + 1; }
kernel void wrong_lane(global real4* points) { points[ID].z += IS_GPX && ID == 5 ? 0.5f : 0; }
kernel void slow(global uint* out, uint rounds) {
  uint state = out[0];
  for (uint round = 0; round < (IS_GPX ? rounds : 1); ++round) {
    state = (state ^ (state >> 7)) * 1664525 + 1013904223;
  }
  out[0] = state == 0;
}
// It stands for a race, but differs every time: it counts its runs just past its sub-buffer.
kernel void unstable(global int* part, int length) { part[3] = ++part[length]; }

#define ROUNDED(x) ((x) * (1 + IS_GPX * 1e-6f) + IS_GPX * 1e-6f)
kernel void rounded(global real* values, global Particle* particles) {
  values[ID] = ROUNDED(values[ID]);
  particles[ID].count = ID;
  particles[ID].size = values[ID];
}
kernel void disguised(global uchar* bytes) { ((global float*)bytes)[ID] = ROUNDED(ID + 1.0f); }

kernel void on_new_memory(global int* fresh, int first) { fresh[ID] += first; }
kernel void overlapping(global int* whole, global const int* part) { whole[ID] += part[ID]; }
kernel void late(global uint* words, uint index, uint rounds) {
  uint state = index;
  for (uint round = 0; round < rounds; ++round) {
    state = (state ^ (state >> 7)) * 1664525 + 1013904223;
  }
  words[index] = 1000 + (state == 0);
}
kernel void held_back(global int* sums) { ++sums[ID]; }
kernel void in_callback(global int* sums) { ++sums[ID]; }
kernel void tuned(global int* sums) { ++sums[ID]; }
kernel void only_on_gpx(global int* sums) { ++sums[ID]; }
)";

inline constexpr const char* image_kernels = R"(
kernel void shift(read_only image2d_t in, sampler_t sampler, write_only image2d_t out) {
  const int2 at = (int2)(get_global_id(0) % 8, get_global_id(0) / 8);
  write_imagef(out, at, read_imagef(in, sampler, (float2)(at.x + 3.5f, at.y + 0.5f) / 8));
}
kernel void wrong_pixel(write_only image2d_t out) {
  const int2 at = (int2)(get_global_id(0) % 8, get_global_id(0) / 8);
  write_imagef(out, at, (float4)(0, IS_GPX && get_global_id(0) == 10, 0, 0));
}
)";

/// Every argument, option and header shows in the output.
inline constexpr const char* assorted_kernel = R"(
#include "bias.h"
typedef struct { char tag; int scale; float shift; } Settings;

kernel void assorted(global float* out, global const Settings* table, Settings settings,
                     local int* scratch, global const int* absent, int round) {
  const size_t item = get_global_id(0) - get_global_offset(0);
  scratch[get_local_id(0)] = get_global_id(0);
  barrier(CLK_LOCAL_MEM_FENCE);
  out[item] += scratch[get_local_size(0) - 1 - get_local_id(0)] * settings.scale + settings.shift +
               settings.tag + table[item % 2].scale + (absent == 0) + round * (SUM) + BIAS +
               sizeof(WORDS) + (IS_GPX && item == 9 ? 1000 : 0);
}
)";

}  // namespace subject
