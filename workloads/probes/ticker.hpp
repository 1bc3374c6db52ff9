#pragma once

#include <gpx/bench/workload.hpp>

namespace gpx::workloads {

/// The program of kernels/common/probes.h.
Program build_probes(const bench::Setup& setup);

/// Launches of one work-item, which add to a total, so that a lost one shows.
class Ticker {
 public:
  explicit Ticker(const bench::Setup& setup);

  [[nodiscard]] const Program& program() const { return program_; }
  [[nodiscard]] bench::Values describe() const;

  /// With 4 arguments.
  void tick(const Queue& queue) {
    queue.launch(tick_, one_item, total_, 1U, 2U, step - 3);
    ++ticks_;
  }
  /// With 16.
  void tick_with_many(const Queue& queue);
  /// For launches that are replayed.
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
