#pragma once

#include <optional>
#include <string>
#include <vector>

#include <gpx/bench/workload.hpp>

#include "workloads/kernel/job/work.hpp"

namespace gpx::workloads::kernel {

/// Judges the outputs of one arm: against `--expect`, the first arm, and the other cases of a
/// sweep.
class Checker {
 public:
  /// `work` must outlive it.
  Checker(const bench::Setup& setup, const Work& work);

  /// `outputs` has what each resource holds after one run from the user's inputs. The first call
  /// also writes the files of `--save`.
  bench::Check check(const std::vector<Bytes>& outputs);

 private:
  /// What the options say about one resource.
  struct Rule {
    double tolerance = 0;
    std::optional<Bytes> expected{};
    std::string expected_file{};
    std::optional<bench::File> save_to{};

    [[nodiscard]] bool is_compared() const;
  };

  void read_rules(const bench::Values& options);
  [[nodiscard]] std::string describe_problem(const bench::Values& parameters) const;
  [[nodiscard]] std::vector<std::string> doubts_about(const std::vector<Bytes>& outputs) const;

  /// An output that is not compared, or that equals its input, is logged as empty.
  [[nodiscard]] std::vector<std::span<const std::byte>> for_log(
      const std::vector<Bytes>& outputs) const;
  /// The first difference; empty if there is none.
  [[nodiscard]] std::string compare_with_log(const std::vector<Bytes>& outputs,
                                             const std::vector<Bytes>& logged,
                                             const std::string& source) const;
  [[nodiscard]] std::string compare_with_first_arm(const std::vector<Bytes>& outputs) const;
  [[nodiscard]] std::string find_answer(const std::vector<Bytes>& outputs) const;

  const Work* work_;
  std::string label_;
  std::filesystem::path shared_file_;
  std::filesystem::path sweep_file_;
  std::vector<Rule> rules_;
  std::string problem_;
};

}  // namespace gpx::workloads::kernel
