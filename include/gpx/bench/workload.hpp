#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <gpx/bench/job.hpp>
#include <gpx/bench/values.hpp>
#include <gpx/device.hpp>
#include <gpx/export.hpp>

namespace gpx::bench {

enum class OptionKind {
  flag,         ///< `Values::has`
  size,         ///< `Values::number`: from 1 up, with suffixes such as KiB.
  size_list,    ///< `Values::numbers`
  input_file,   ///< `Values::file`: readable and not empty; `-` is standard input.
  output_file,  ///< `Values::file`: given to one job alone, and kept only if every result is right.
};

struct Option {
  std::string name{};  ///< Without the dashes.
  OptionKind kind = OptionKind::flag;
  std::string help{};
  std::string default_value{};  ///< Without one, the option is absent unless it is given.
};

/// What a job is made from.
struct Setup {
  Device device{};
  Language language = Language::opencl_c;
  std::string variant{};
  Values options{};
  Values parameters{};     ///< The case.
  std::uint64_t seed = 0;  ///< For the inputs; the same in every arm.
};

struct Workload {
  std::string name{};
  std::string summary{};
  /// Raise it when results can no longer be compared with earlier ones.
  int version = 1;
  std::string unit{};                            ///< Of work a second: "GB/s".
  std::vector<std::string> variants{"default"};  ///< The first is the default.
  std::vector<Option> options{};

  /// The cases that the options ask for. Runs first, with no device open, and throws
  /// InvalidArgument for options that contradict each other or that a device cannot hold.
  std::function<std::vector<Values>(const Values& options, const std::vector<DeviceInfo>& devices)>
      cases{};
  /// Runs in a worker process. Throw Unsupported to skip the arm.
  std::function<std::unique_ptr<Job>(const Setup& setup)> prepare{};
};

/// The whole of `gpx-run` for these workloads. Call it first thing in `main` and return its result:
/// the program starts itself again for each worker.
GPX_API int run_command_line(int argc, char** argv, const std::vector<Workload>& workloads);

}  // namespace gpx::bench
