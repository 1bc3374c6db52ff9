#pragma once

#include <functional>
#include <string>
#include <vector>

#include "src/harness/measure/disturbances.hpp"
#include "src/harness/results/result.hpp"
#include "src/harness/worker/worker_pool.hpp"

namespace gpx::bench {

/// One arm of one case while it is measured. Each step may throw WorkerFailure.
class ArmMeasurement {
 public:
  ArmMeasurement(Result result, WorkerPool& pool, std::string worker_name)
      : result_{std::move(result)}, pool_{&pool}, worker_name_{std::move(worker_name)} {}

  [[nodiscard]] const Result& result() const { return result_; }
  [[nodiscard]] Basis basis() const { return basis_; }
  /// How many samples a block has time for.
  [[nodiscard]] std::size_t affordable_rounds() const;
  /// Whether this block's samples disagree by more than 1%.
  [[nodiscard]] bool is_unsteady() const;
  /// Whether this block's samples have taken little enough time to allow another.
  [[nodiscard]] bool has_time_left() const;

  void prepare(JobRequest request);
  /// Reads the kernels' code from the prepared job, the first time that it is called.
  void inspect(bool keeps_assembly);
  /// Prepares the job, reads counters over one run, and frees it. Unless `are_required`, a device
  /// with none keeps its arm.
  void count(const JobRequest& request, const std::vector<std::string>& names, bool are_required);

  void begin_block();
  void take_sample();
  /// Frees the job.
  void end_block();

  /// The next block replaces those so far. A finalist was chosen for its screening block, so that
  /// one is biased, but it is better than nothing if the run is interrupted.
  void restart() { discards_blocks_ = true; }
  /// The arm loses all its figures.
  void fail(const WorkerFailure& failure);

 private:
  [[nodiscard]] Worker& worker() const { return pool_->at(worker_name_); }
  [[nodiscard]] bool is_long() const;
  [[nodiscard]] SampleRequest batch(bool on_device_clock) const;
  [[nodiscard]] double figure(double seconds, std::uint64_t runs) const;
  Counts count_by_runtime(const std::vector<std::string>& names);
  void try_once();
  Check verify(const std::string& when);
  void calibrate();
  void add_rates(double figure);
  void clear_figures();

  Result result_;
  WorkerPool* pool_;
  std::string worker_name_;
  JobInfo info_;
  Basis basis_ = Basis::nothing;
  double batch_time_ = 0;
  bool was_prepared_ = false;
  bool was_inspected_ = false;
  bool discards_blocks_ = false;
  std::vector<double> samples_;
  /// Of one run in each sample so far, in us.
  std::vector<double> run_times_;
  std::vector<double> call_times_;
  Disturbances disturbances_;
  std::optional<double> device_seconds_;
  double reference_seconds_ = 0;
};

}  // namespace gpx::bench
