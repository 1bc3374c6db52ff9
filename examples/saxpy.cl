// y = a * x + y, one element for each work-item.
kernel void saxpy(global float* y, global const float* x, float a) {
  const size_t i = get_global_id(0);
  y[i] += a * x[i];
}
