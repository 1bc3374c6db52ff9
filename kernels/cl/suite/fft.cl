// Each group transforms 512 complex numbers, by Stockham's radix-2 method.

#define N 512

inline float2 multiply(float2 a, float2 b) {
  return (float2)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

__kernel __attribute__((reqd_work_group_size(N / 2, 1, 1))) void fft(__global const float2* in,
                                                                     __global float2* out) {
  __local float2 data[N];
  const int t = get_local_id(0);
  in += get_group_id(0) * N;
  out += get_group_id(0) * N;

  float2 a = in[t];
  float2 b = in[t + N / 2];
  for (int span = 1; span < N; span *= 2) {
    const int k = t & (span - 1);
    const float angle = -M_PI_F * k / span;
    b = multiply(b, (float2)(cos(angle), sin(angle)));
    data[2 * t - k] = a + b;
    data[2 * t - k + span] = a - b;
    barrier(CLK_LOCAL_MEM_FENCE);
    a = data[t];
    b = data[t + N / 2];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[t] = a;
  out[t + N / 2] = b;
}
