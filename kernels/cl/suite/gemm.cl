// C = A B for square matrices, through tiles in local memory.

#define TILE 16

__kernel __attribute__((reqd_work_group_size(TILE, TILE, 1))) void gemm(
    __global const float* restrict a, __global const float* restrict b, __global float* restrict c,
    const int n) {
  __local float a_tile[TILE][TILE];
  __local float b_tile[TILE][TILE];
  const int tx = get_local_id(0), ty = get_local_id(1);
  const int column = get_global_id(0), row = get_global_id(1);

  float sum = 0.0f;
  for (int first = 0; first < n; first += TILE) {
    a_tile[ty][tx] = a[row * n + first + tx];
    b_tile[ty][tx] = b[(first + ty) * n + column];
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (int k = 0; k < TILE; k++) {
      sum += a_tile[ty][k] * b_tile[k][tx];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  c[row * n + column] = sum;
}
