// A box blur. Each group loads its pixels and a border of RADIUS into `tile`, through a sampler
// that supplies what lies outside the image.
__kernel void blur(__read_only image2d_t in, sampler_t sampler, __write_only image2d_t out,
                   __local uint4* tile) {
  const int2 group = (int2)(get_local_size(0), get_local_size(1));
  const int2 inside = (int2)(get_local_id(0), get_local_id(1));
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  const int2 extent = group + 2 * RADIUS;

  for (int y = inside.y; y < extent.y; y += group.y) {
    for (int x = inside.x; x < extent.x; x += group.x) {
      tile[y * extent.x + x] = read_imageui(in, sampler, pixel - inside + (int2)(x, y) - RADIUS);
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  uint4 sum = 0;
  for (int y = 0; y <= 2 * RADIUS; ++y) {
    for (int x = 0; x <= 2 * RADIUS; ++x) {
      sum += tile[(inside.y + y) * extent.x + inside.x + x];
    }
  }
  if (all(pixel < get_image_dim(out))) {
    write_imageui(out, pixel, sum / ((2 * RADIUS + 1) * (2 * RADIUS + 1)));
  }
}
