#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <gpx/bench/job.hpp>
#include <gpx/bench/option.hpp>
#include <gpx/bench/values.hpp>
#include <gpx/device.hpp>
#include <gpx/export.hpp>

namespace gpx::bench {

/// What a job is made from.
struct Setup {
  Device device{};
  Language language = Language::opencl_c;
  std::string variant{};
  Values options{};
  Values parameters{};     ///< The case.
  std::uint64_t seed = 0;  ///< For the inputs; the same in every arm.
  /// For the arms of a case to compare their outputs. It starts empty, and no two jobs run at once.
  std::filesystem::path shared_file{};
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

  /// The cases that the options ask for. Runs first, with no device open, and throws
  /// InvalidArgument for options that contradict each other or that a device cannot hold. Without
  /// it, the options are the one case.
  std::function<std::vector<Values>(const Values& options, const std::vector<DeviceInfo>& devices)>
      cases{};
  /// Runs in a worker process. Throw Unsupported to skip the arm.
  std::function<std::unique_ptr<Job>(const Setup& setup)> prepare{};

  /// The languages that it has kernels in, of which each device runs those that it takes. Without
  /// it, each device runs its own.
  std::function<std::vector<Language>(const Values& options)> languages{};
  /// Read unless `--counters` names others. A device with no counters is skipped.
  std::vector<std::string> counters{};
  /// Its cases are ways to do the same work, so each arm's best is named.
  bool is_sweep = false;
};

/// The whole of `gpx-run` for these workloads. Call it first thing in `main` and return its result:
/// the program starts itself again for each worker.
GPX_API int run_command_line(int argc, char** argv, const std::vector<Workload>& workloads);

}  // namespace gpx::bench
