// One step of heat flow on a plate with insulated edges.

__kernel void stencil_2d(__global const float* in, __global float* out, int width, int height,
                         float rate) {
  int x = get_global_id(0);
  int y = get_global_id(1);
  float centre = in[y * width + x];
  float around = in[y * width + max(x - 1, 0)] + in[y * width + min(x + 1, width - 1)] +
                 in[max(y - 1, 0) * width + x] + in[min(y + 1, height - 1) * width + x];
  out[y * width + x] = centre + rate * (around - 4.0f * centre);
}
