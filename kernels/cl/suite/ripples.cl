// Damped ripples from a row of sources, with the native_ functions.

__kernel void ripples(__global const float2* points, __global float* height, int sources) {
  const float2 p = points[get_global_id(0)];
  float sum = 0.0f;
  for (int k = 0; k < sources; k++) {
    const float dx = p.x - 0.03125f * k;
    const float r = native_sqrt(dx * dx + p.y * p.y);
    const float wave = native_sin(2.0f * r) + native_cos(r) * native_log(1.0f + r);
    sum += native_divide(wave * native_exp(-r), 1.0f + r);
  }
  height[get_global_id(0)] = sum * native_recip((float)sources);
}
