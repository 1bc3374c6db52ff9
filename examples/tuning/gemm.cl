// C = A * B, for row-major square matrices of side n, which is a multiple of the tile sizes.
// A work-group computes a tile of TM x TN, and takes TK columns of A at a time through local
// memory. Each work-item keeps WM x WN results in registers.
#define ROWS (TM / WM)
#define COLUMNS (TN / WN)
#define ITEMS (ROWS * COLUMNS)

__kernel __attribute__((reqd_work_group_size(COLUMNS, ROWS, 1))) void gemm(
    __global float* restrict c, __global const float* restrict a, __global const float* restrict b,
    int n) {
  // A's tile is transposed, and its padding spreads those stores over the banks.
  __local float a_tile[TK][TM + 1];
  __local float b_tile[TK][TN];

  const int column = get_local_id(0);
  const int row = get_local_id(1);
  const int item = row * COLUMNS + column;
  const int left = get_group_id(0) * TN;
  const int top = get_group_id(1) * TM;

  float sums[WM][WN] = {{0}};
  for (int start = 0; start < n; start += TK) {
#pragma unroll
    for (int part = 0; part < TM * TK / ITEMS; ++part) {
      const int index = part * ITEMS + item;
      a_tile[index % TK][index / TK] = a[(top + index / TK) * n + start + index % TK];
    }
#pragma unroll
    for (int part = 0; part < TK * TN / ITEMS; ++part) {
      const int index = part * ITEMS + item;
      b_tile[index / TN][index % TN] = b[(start + index / TN) * n + left + index % TN];
    }
    barrier(CLK_LOCAL_MEM_FENCE);

#pragma unroll
    for (int k = 0; k < TK; ++k) {
#pragma unroll
      for (int y = 0; y < WM; ++y) {
#pragma unroll
        for (int x = 0; x < WN; ++x) {
          sums[y][x] += a_tile[k][y * ROWS + row] * b_tile[k][x * COLUMNS + column];
        }
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }

#pragma unroll
  for (int y = 0; y < WM; ++y) {
#pragma unroll
    for (int x = 0; x < WN; ++x) {
      c[(top + y * ROWS + row) * n + left + x * COLUMNS + column] = sums[y][x];
    }
  }
}
