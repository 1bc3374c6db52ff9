#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <random>
#include <stdexcept>
#include <vector>

#include "benchmarks/client/measurements.hpp"

namespace client {
namespace {

using Sgemm = cl_int(int layout, int transpose_a, int transpose_b, std::size_t m, std::size_t n,
                     std::size_t k, float alpha, cl_mem a, std::size_t a_offset,
                     std::size_t a_stride, cl_mem b, std::size_t b_offset, std::size_t b_stride,
                     float beta, cl_mem c, std::size_t c_offset, std::size_t c_stride,
                     cl_command_queue* queue, cl_event* event);
constexpr int row_major = 101;
constexpr int not_transposed = 111;

/// Loaded at run time, so that building gpx needs no CLBlast.
Sgemm* load_sgemm() {
  void* library = dlopen("libclblast.so.1", RTLD_NOW);
  void* function = library != nullptr ? dlsym(library, "CLBlastSgemm") : nullptr;
  if (function == nullptr) {
    throw std::runtime_error{"CLBlastSgemm of libclblast.so.1 cannot be loaded"};
  }
  return reinterpret_cast<Sgemm*>(function);
}

/// Its elements are small integers, so that a product is exact in any order of summation.
std::vector<float> random_matrix(std::size_t side, unsigned seed) {
  std::minstd_rand random{seed};
  std::vector<float> matrix(side * side);
  std::ranges::generate(matrix, [&] { return static_cast<float>(random() % 17) - 8; });
  return matrix;
}

/// Checks an element of every row and of every column. `side` is a power of two.
void verify_product(const std::vector<float>& a, const std::vector<float>& b,
                    const std::vector<float>& product, std::size_t side) {
  for (std::size_t row = 0; row < side; ++row) {
    const auto column = row * 37 % side;
    float sum = 0;
    for (std::size_t k = 0; k < side; ++k) {
      sum += a[(row * side) + k] * b[(k * side) + column];
    }
    if (product[(row * side) + column] != sum) {
      throw std::runtime_error{"SGEMM: row " + std::to_string(row) + " is wrong"};
    }
  }
}

}  // namespace

void measure_sgemm(const Session& session) {
  auto* const sgemm = load_sgemm();
  auto* queue = session.queue();
  // The runs are counted, so that `gpx-run app` sees the same work on every arm.
  using Cases = std::array<std::array<std::size_t, 2>, 2>;
  for (const auto [side, runs] :
       session.is_cpu() ? Cases{{{512, 7}, {128, 50}}} : Cases{{{4096, 100}, {1024, 3000}}}) {
    const auto a = random_matrix(side, 1);
    const auto b = random_matrix(side, 2);
    std::vector<float> c(side * side);
    const auto device_a = session.buffer(std::as_bytes(std::span{a}));
    const auto device_b = session.buffer(std::as_bytes(std::span{b}));
    const auto device_c = session.buffer(std::as_bytes(std::span{c}));

    const auto multiply = [&, side = side] {
      check(sgemm(row_major, not_transposed, not_transposed, side, side, side, 1, device_a.get(), 0,
                  side, device_b.get(), 0, side, 0, device_c.get(), 0, side, &queue, nullptr),
            "CLBlastSgemm");
      session.finish();
    };
    const auto seconds = median_seconds(multiply, runs);
    session.read(device_c, std::as_writable_bytes(std::span{c}));
    verify_product(a, b, c, side);
    print_figure("CLBlast SGEMM, " + std::to_string(side), "GFLOP/s",
                 static_cast<double>(2 * side * side * side) / seconds / 1e9);
  }
}

}  // namespace client
