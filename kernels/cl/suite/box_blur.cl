// The mean of a square of pixels, in integers.

__kernel void box_blur(__read_only image2d_t in, __write_only image2d_t out, int radius) {
  const sampler_t sampler =
      CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
  int x = get_global_id(0);
  int y = get_global_id(1);
  uint4 sum = 0;
  for (int j = y - radius; j <= y + radius; j++) {
    for (int i = x - radius; i <= x + radius; i++) {
      sum += read_imageui(in, sampler, (int2)(i, j));
    }
  }
  uint area = (2 * radius + 1) * (2 * radius + 1);
  write_imageui(out, (int2)(x, y), sum / area);
}
