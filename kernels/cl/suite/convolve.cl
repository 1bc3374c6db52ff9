// A 5 x 5 convolution of a picture of floats.

#define RADIUS 2

__constant sampler_t nearest =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

__kernel void convolve(__read_only image2d_t in, __write_only image2d_t out,
                       __constant float* weights) {
  const int2 centre = (int2)(get_global_id(0), get_global_id(1));
  float4 sum = (float4)(0.0f);
  int tap = 0;
  for (int dy = -RADIUS; dy <= RADIUS; dy++) {
    for (int dx = -RADIUS; dx <= RADIUS; dx++) {
      sum += weights[tap++] * read_imagef(in, nearest, centre + (int2)(dx, dy));
    }
  }
  write_imagef(out, centre, sum);
}
