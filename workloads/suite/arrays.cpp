// The suite's kernels that add and multiply arrays of floats. No input is negative, so nothing
// cancels, and a result that took n roundings is within n times `rounding` of the truth.

#include <algorithm>

#include "kernels/cl/suite/gemm.hpp"
#include "kernels/cl/suite/reduce.hpp"
#include "kernels/cl/suite/spmv.hpp"
#include "kernels/cl/suite/stencil_2d.hpp"
#include "kernels/cl/suite/stencil_3d.hpp"
#include "workloads/suite/trial.hpp"

namespace gpx::workloads::suite {
namespace {

/// One ULP, which is twice what a correctly rounded operation may lose.
constexpr double rounding = 0x1p-23;

void gemm(Trial& trial) {
  trial.build(kernels::cl_suite_gemm);
  const int n = trial.by_size(48, 256, 1536);
  const auto a = trial.random<float>(n * n, 0, 1);
  const auto b = trial.random<float>(n * n, 0, 1);
  const auto c = trial.output<float>(n * n, {n * rounding, 1024}, [=](int i) {
    double sum = 0;
    for (int k = 0; k < n; ++k) {
      sum += double{a[i / n * n + k]} * b[k * n + i % n];
    }
    return sum;
  });
  trial.launch({{n, n}, {16, 16}}, a.buffer, b.buffer, c, n);
}

void stencil_2d(Trial& trial) {
  trial.build(kernels::cl_suite_stencil_2d);
  const int n = trial.by_size(32, 1024, 6144);
  constexpr float rate = 0.2F;
  const auto in = trial.random<float>(n * n, 0, 1);
  const auto out = trial.output<float>(n * n, {8 * rounding}, [=](int i) {
    const auto at = [&](int dx, int dy) -> double {
      return in[std::clamp(i / n + dy, 0, n - 1) * n + std::clamp(i % n + dx, 0, n - 1)];
    };
    return at(0, 0) + rate * (at(-1, 0) + at(1, 0) + at(0, -1) + at(0, 1) - 4 * at(0, 0));
  });
  trial.launch({{n, n}}, in.buffer, out, n, n, rate);
}

void stencil_3d(Trial& trial) {
  trial.build(kernels::cl_suite_stencil_3d);
  const int n = trial.by_size(16, 96, 320);
  const auto in = trial.random<float>(n * n * n, 0, 1);
  const auto out = trial.output<float>(n * n * n, {8 * rounding}, [=](int i) -> double {
    double sum = 0;
    for (const int stride : {1, n, n * n}) {
      if (const int position = i / stride % n; position == 0 || position == n - 1) {
        return in[i];
      }
      sum += double{in[i - stride]} + in[i + stride];
    }
    return sum / 6;
  });
  trial.launch({{n, n, n}, {trial.by_size(16, 32, 32), 4, 2}}, in.buffer, out,
               static_cast<std::uint32_t>(n));
}

void spmv(Trial& trial) {
  trial.build(kernels::cl_suite_spmv);
  const int rows = trial.by_size(256, 1 << 15, 1 << 20);
  constexpr int longest_row = 31;
  std::vector<int> starts{0};
  for (std::uint64_t row = 0; std::cmp_less(row, rows); ++row) {
    starts.push_back(starts.back() + static_cast<int>(scramble(row) % (longest_row + 1)));
  }
  const auto columns = trial.random<int>(starts.back(), 0, rows);
  const auto values = trial.random<float>(starts.back(), 0, 1);
  const auto row_start = trial.input(std::move(starts));
  const auto x = trial.random<float>(rows, 0, 1);
  const auto y = trial.output<float>(rows, {longest_row * rounding}, [=](int row) {
    double sum = 0;
    for (int k = row_start[row]; k < row_start[row + 1]; ++k) {
      sum += double{values[k]} * x[columns[k]];
    }
    return sum;
  });
  trial.launch({rows, 128}, row_start.buffer, columns.buffer, values.buffer, x.buffer, y, rows);
}

void reduce(Trial& trial) {
  trial.build(kernels::cl_suite_reduce);
  constexpr int per_group = 8192;
  constexpr int group = 256;
  const int groups = trial.by_size(2, 256, 8192);
  const auto in = trial.random<float>(groups * per_group, 0, 1);
  // Each work-item adds 32 values, and the tree has 8 levels.
  const auto sums = trial.output<float>(groups, {40 * rounding, 512}, [=](int i) {
    double sum = 0;
    for (int k = 0; k < per_group; ++k) {
      sum += in[i * per_group + k];
    }
    return sum;
  });
  trial.launch({groups * group, group}, in.buffer, sums, std::uint32_t{per_group},
               local(group * sizeof(float)));
}

}  // namespace

std::vector<Recipe> array_recipes() {
  return {{"gemm", gemm},
          {"stencil-2d", stencil_2d},
          {"stencil-3d", stencil_3d},
          {"spmv", spmv},
          {"reduce", reduce}};
}

}  // namespace gpx::workloads::suite
