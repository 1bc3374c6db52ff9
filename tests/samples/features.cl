// The source of features-cl-*.gpx, whose code depends on how gpx passes each kind of argument.

#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable

__kernel void ids(__global uint* out) {
  size_t at = 0;
  for (int axis = 2; axis >= 0; --axis) {
    at = at * get_global_size(axis) + get_global_id(axis) - get_global_offset(axis);
  }
  vstore4((uint4)(get_global_id(0), get_global_id(1), get_global_id(2), get_work_dim()), at, out);
}

// Each work-item reads what others wrote to each local array, so any overlap shows.
__kernel void locals(__global uint* out, __local uchar* bytes, __constant uint* factors,
                     __local uint* words) {
  __local uint own[512];
  const uint id = get_local_id(0), size = get_local_size(0);
  bytes[id] = id + 1;
  words[id] = get_global_id(0);
  own[id] = 7 * id;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = factors[0] * bytes[size - 1 - id] + factors[1] * words[(id + 1) % size] +
                          factors[2] * own[(id + 2) % size];
}

__constant sampler_t to_edge =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

// The mean of a pixel and a sample, both from the left of the work-item's own pixel.
__kernel void blend_2d(__read_only image2d_t in, __write_only image2d_t out, sampler_t passed) {
  const int2 at = (int2)(get_global_id(0), get_global_id(1));
  const float2 place = (convert_float2(at) + (float2)(0, 0.5f)) / convert_float2(get_image_dim(in));
  const float4 pixel = read_imagef(in, to_edge, at - (int2)(1, 0));
  write_imagef(out, at, (pixel + read_imagef(in, passed, place)) / 2);
}

// The same from the slice before.
__kernel void blend_3d(__read_only image3d_t in, __write_only image3d_t out, sampler_t passed) {
  const int4 at = (int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0);
  const float4 size = (float4)(convert_float3(get_image_dim(in).xyz), 1);
  const float4 place = (convert_float4(at) + (float4)(0.5f, 0.5f, 0, 0)) / size;
  const float4 pixel = read_imagef(in, to_edge, at - (int4)(0, 0, 1, 0));
  write_imagef(out, at, (pixel + read_imagef(in, passed, place)) / 2);
}

// Each image gets the other's pixels. The cube has one slice for each row of the plane.
__kernel void swap_integers(__read_only image2d_t plane, __read_only image3d_t cube,
                            __write_only image2d_t new_plane, __write_only image3d_t new_cube,
                            sampler_t passed) {
  const int x = get_global_id(0), y = get_global_id(1);
  write_imageui(new_plane, (int2)(x, y), read_imageui(cube, to_edge, (int4)(x + 1, 1, y, 0)));
  for (int row = 0; row < get_image_height(new_cube); ++row) {
    write_imageui(new_cube, (int4)(x, row, y, 0),
                  read_imageui(plane, passed, (float2)(x - row + 0.5f, y + 0.5f)));
  }
}
