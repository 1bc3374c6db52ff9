// A box blur of radius R in two passes, over an image of floats. Edges repeat.
__kernel void blur_rows(__global float* out, __global const float* in, int width) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  float sum = 0;
  for (int step = -R; step <= R; ++step) {
    sum += in[y * width + clamp(x + step, 0, width - 1)];
  }
  out[y * width + x] = sum / (2 * R + 1);
}

__kernel void blur_columns(__global float* out, __global const float* in, int width, int height) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  float sum = 0;
  for (int step = -R; step <= R; ++step) {
    sum += in[clamp(y + step, 0, height - 1) * width + x];
  }
  out[y * width + x] = sum / (2 * R + 1);
}
