#pragma once

#include <functional>
#include <random>
#include <vector>

#include "src/harness/measure/arm_measurement.hpp"
#include "src/harness/request/request.hpp"
#include "src/harness/request/user_files.hpp"

namespace gpx::bench {

/// One case on all its arms. An arm that fails loses its figures, and the others go on.
class CaseMeasurement {
 public:
  /// The first job of the task's first case gets the user's output files.
  CaseMeasurement(const Request& request, const UserFiles& files, WorkerPool& pool,
                  const Task& task, const std::vector<Arm>& arms, const Values& parameters,
                  bool is_first_case, bool has_other_cases);

  [[nodiscard]] const Task& task() const { return *task_; }
  /// The first arm's result so far, which has the name of the case.
  [[nodiscard]] const Result& first_result() const { return arms_.front().result(); }
  [[nodiscard]] bool has_running_arm() const;
  /// Those that were asked for, or else the workload's own.
  [[nodiscard]] const std::vector<std::string>& counters() const;

  void read_counters();
  /// The arms take turns, sample by sample. If an input changes meanwhile, it drops the block and
  /// throws InvalidArgument.
  void run_block(std::mt19937_64& random);
  /// After screening, the case either starts its blocks anew, or gets no more.
  void end_screening(bool is_finalist);

  /// Empty if a running arm has not finished a block.
  [[nodiscard]] std::vector<Result> results() const;

 private:
  using Group = std::vector<ArmMeasurement*>;

  void run_arms(std::mt19937_64& random);
  /// False if the group does not fit in memory together.
  bool run_together(Group group, const std::string& shared_file, std::mt19937_64& random);

  const Request* request_;
  const UserFiles* files_;
  WorkerPool* pool_;
  const Task* task_;
  std::vector<ArmMeasurement> arms_;
  bool writes_outputs_;
  bool has_other_cases_;
  bool is_screened_out_ = false;
  bool is_first_block_ = true;
  bool is_interleaved_ = true;
};

}  // namespace gpx::bench
