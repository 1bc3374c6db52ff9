#pragma once

#include <gpx/bench/workload.hpp>

namespace gpx::workloads {

/// The program of kernels/common/probes.h.
Program build_probes(const bench::Setup& setup);

/// Launches a kernel of one work-item that adds to a total, so that a lost launch shows.
class Ticker {
 public:
  explicit Ticker(const bench::Setup& setup);

  [[nodiscard]] const Program& program() const { return program_; }
  [[nodiscard]] bench::Values describe() const;

  /// Launches with 4 arguments.
  void tick(const Queue& queue) {
    queue.launch(tick_, one_item, total_, 1U, 2U, step - 3);
    ++ticks_;
  }
  /// Launches with 16 arguments.
  void tick_with_many(const Queue& queue);
  /// Counts launches that a replay made, which bypasses `tick`.
  void expect_more(std::uint64_t ticks) { ticks_ += ticks; }

  void reset(const Queue& queue);
  [[nodiscard]] bench::Check check(const Queue& queue) const;

 private:
  static constexpr Grid one_item{.global = 1, .local = 1};
  static constexpr std::uint32_t step = 81;

  Program program_;
  Kernel tick_;
  Kernel tick_many_;
  Buffer total_;
  Buffer one_;
  std::uint64_t ticks_ = 0;
};

}  // namespace gpx::workloads
