// An X-ray of a volume: the mean density along each ray of a pinhole camera.

__constant sampler_t smooth =
    CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

__kernel void volume(__read_only image3d_t density, __global float* picture, int side, int steps) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  const float4 start = (float4)((x + 0.5f) / side, (y + 0.5f) / side, 0.0f, 0.0f);
  const float4 eye = (float4)(0.4f, 0.6f, -4.0f, 0.0f);
  const float4 stride = normalize(start - eye) / steps;

  float sum = 0.0f;
  for (int i = 0; i < steps; i++) {
    sum += read_imagef(density, smooth, start + stride * i).x;
  }
  picture[y * side + x] = sum / steps;
}
