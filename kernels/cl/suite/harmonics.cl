// A field of petals around a row of sources: pow, sin and atan2.

kernel void harmonics(global const float2* restrict points, global float* restrict field,
                      int sources, int count) {
  int i = get_global_id(0);
  if (i >= count) {
    return;
  }
  float sum = 0.0f;
  for (int k = 1; k <= sources; k++) {
    float2 d = points[i] - (float2)(0.25f * k, 0.0f);
    sum += pow(1.0f + dot(d, d), -0.1f * k) * sin(k * atan2(d.y, d.x));
  }
  field[i] = sum;
}
