#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <gpx/bench/workload.hpp>
#include <gpx/device_info.hpp>

#include "src/cli/exit_status.hpp"
#include "src/harness/results/statistics.hpp"
#include "src/inspect/kernel_code.hpp"

namespace gpx::bench {

/// One way to run a case: a device, a language and a variant.
struct Arm {
  std::string backend{};
  std::optional<DeviceInfo> device{};  ///< None if there is no such device.
  Language language = Language::opencl_c;
  std::string variant{};
  std::string skip_reason{};  ///< Why it cannot run, if that is known beforehand.
  /// Empty unless the baseline is of another backend, and not known to be on the same card.
  std::string card_warning{};
};

/// How every `Arm::card_warning` ends, by which it is found among a stored result's warnings.
inline constexpr std::string_view card_warning_end =
    "are not known to be one card, so this may compare hardware as well as runtimes";

/// A file that a result depends on, as it was when the run started.
struct Input {
  std::string name{};
  /// "data" is what the work ran on, "source" what was compiled, and "expected" a file of outputs.
  std::string kind{};
  std::uint64_t bytes = 0;
  std::string sha256{};
};

inline constexpr const char* flops_unit = "GFLOP/s";
inline constexpr const char* bytes_unit = "GB/s";
inline constexpr std::array rate_units{flops_unit, bytes_unit};

/// A further way to state a result's speed, from an amount of work that the user gave.
struct Rate {
  std::string unit{};
  std::vector<double> blocks{};
  std::optional<double> peak{};  ///< The best that gpx measured on the card, in the same unit.
};

/// How long a run takes, and how much of that the host spends in the job's calls.
struct HostTime {
  double run_us = 0;
  double calls_us = 0;
};

struct Result {
  std::string workload{};
  int workload_version = 0;
  Values parameters{};
  Arm arm{};

  cli::Outcome outcome = cli::Outcome::ok;
  std::string reason{};

  std::string unit{};
  Better better = Better::higher;
  /// One figure for each block (a repetition in fresh worker processes): by the wall clock, by the
  /// device's clock, and of the CPU reference.
  std::vector<double> blocks{};
  std::vector<double> device_blocks{};
  std::vector<double> reference_blocks{};
  /// The wall-clock figure of every sample, grouped by block.
  std::vector<std::vector<double>> samples{};
  std::uint64_t batch = 1;  ///< The runs in a sample.
  std::string reference{};
  bool is_verified = false;
  bool is_interleaved = true;  ///< False if the arms did not fit in memory together.
  bool is_best = false;        ///< In a sweep, this is the best case of its arm.
  Values details{};
  std::vector<CounterValue> counters{};
  std::vector<Input> inputs{};
  std::vector<Rate> rates{};
  /// Reasons to doubt a result that is ok, such as outputs that are all NaN.
  std::vector<std::string> warnings{};
  /// In a sweep, its outputs are not those of the other cases, so it cannot be the best.
  bool differs = false;
  /// In a sweep, it was timed once to choose the finalists, and was not one of them.
  bool is_screened_out = false;
  /// It counts towards a geometric mean; see `Workload::is_suite`.
  bool is_in_suite = false;
  /// On a GPU, the code of each launch of a run.
  std::vector<inspect::KernelCode> kernels{};
  std::optional<HostTime> host_time{};
  /// They join `warnings` once a sweep has its best cases, which they must not bar.
  std::vector<std::string> disturbances{};
  /// These two are those of Check. A result file does not keep them.
  std::string problem{};
  std::string answer{};

  [[nodiscard]] bool is_ok() const { return outcome == cli::Outcome::ok; }
  /// Null if it has none.
  [[nodiscard]] const Rate* rate_in(std::string_view rate_unit) const;
};

struct Comparison {
  std::size_t baseline = 0;
  std::size_t candidate = 0;
  Estimate speedup{};
};

struct Report {
  Values environment{};
  std::vector<Result> results{};
  std::vector<Comparison> comparisons{};
  /// In a sweep, each arm's best case against the best case of the first arm.
  std::vector<Comparison> best_comparisons{};

  /// Adds the arms of one case, each compared with the first that ran.
  void add_case(const std::vector<Result>& arms);
  /// Of one of `results`; null for a baseline.
  [[nodiscard]] const Comparison* comparison_for(const Result& candidate) const;
};

/// The candidate's speed-up, from the ratios of figures of the same block.
Estimate speedup_over(const Result& baseline, const Result& candidate);

std::vector<const Result*> pointers_to(const std::vector<Result>& results);

std::string text_of(const Values::Value& value);
/// An entry as text, whatever its type; empty if there is none.
std::string text_in(const Values& values, std::string_view name);
/// Nothing if there is no such entry, or it is no number, as may be in a stored file.
std::optional<std::uint64_t> number_in(const Values& values, std::string_view name);

/// "message_size=1024 messages=87296"
std::string text_of(const Values& values, std::string_view separator = " ");
/// Matches a result across files, so it leaves out the host, the driver and the device's index.
std::string id_of(const Result& result);
/// "sha256 message_size=1024 messages=87296"
std::string case_name_of(const Result& result);
/// "opencl:0", or the backend alone if there is no device.
std::string device_label_of(const Arm& arm);

/// "opencl:0 opencl-c tuned"
std::string label_of(const Arm& arm);

}  // namespace gpx::bench
