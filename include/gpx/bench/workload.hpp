#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <gpx/bench/job.hpp>
#include <gpx/bench/option.hpp>
#include <gpx/bench/plan.hpp>
#include <gpx/bench/values.hpp>
#include <gpx/device.hpp>
#include <gpx/export.hpp>

namespace gpx::bench {

/// What a job is made from: a case and an arm. A case is one set of the workload's parameters, such
/// as a message size. An arm is one way to run a case: a device, a language and a variant.
struct Setup {
  Device device{};
  Language language = Language::opencl_c;
  std::string variant{};
  Values options{};
  Values parameters{};     ///< The case.
  std::uint64_t seed = 0;  ///< For the inputs; the same in every arm.
  /// A file through which the arms of a case can compare their outputs. It starts empty, and needs
  /// no lock, since no two jobs run at once.
  std::filesystem::path shared_file{};
  /// The same for all the cases of a sweep, to find `Check::answer`. The path is empty if there is
  /// only one case, or if this arm has already given its answer.
  std::filesystem::path sweep_file{};
};

enum class Better { higher, lower };

struct Workload {
  std::string name{};
  std::string summary{};
  /// Raise it when results can no longer be compared with earlier ones.
  int version = 1;
  /// "GB/s" or "us". A figure is `JobInfo::work` over seconds; if lower is better, the reverse.
  std::string unit{};
  Better better = Better::higher;
  std::vector<std::string> variants{"default"};  ///< The first is the default.
  std::vector<Option> options{};

  /// Returns the cases that the options ask for. It runs first, with no device open, and throws
  /// InvalidArgument for options that contradict each other or that a device cannot hold. If it is
  /// not set, the options are the only case.
  std::function<std::vector<Values>(const Values& options, const std::vector<DeviceInfo>& devices)>
      cases{};
  /// Makes the job, in a worker process. Throw Unsupported to skip the arm. It is called again in
  /// each block: one repetition of the whole measurement, in fresh worker processes.
  std::function<std::unique_ptr<Job>(const Setup& setup)> prepare{};

  /// Returns the languages that the workload has kernels in. Each device runs those that it can
  /// build. If it is not set, each device runs its runtime's own language.
  std::function<std::vector<Language>(const Values& options)> languages{};
  /// The hardware counters to read unless `--counters` names others. A device with no counters is
  /// then skipped.
  std::vector<std::string> counters{};
  /// The cases are different ways to do the same work, so the report names each arm's best case.
  bool is_sweep = false;
  /// For gpx's own `kernel` workload, in place of `cases`. It may change in any release.
  std::function<detail::Plan(const Values& options, std::uint64_t seed)> plan{};
  /// The cases are different programs, so the report ends with the geometric mean of each arm's
  /// speed-ups. The workload `all` leaves a suite out.
  bool is_suite = false;
};

/// The whole of `gpx-run` for these workloads. Call it first thing in `main` and return its result:
/// the program starts itself again for each worker.
GPX_API int run_command_line(int argc, char** argv, const std::vector<Workload>& workloads);

}  // namespace gpx::bench
