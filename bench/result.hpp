#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <gpx/bench/values.hpp>
#include <gpx/device_info.hpp>

#include "bench/statistics.hpp"
#include "support/exit_status.hpp"

namespace gpx::bench {

/// One way to run a case.
struct Arm {
  std::string backend{};
  std::optional<DeviceInfo> device{};  ///< None if there is no such device.
  Language language = Language::opencl_c;
  std::string variant{};
  std::string obstacle{};  ///< Why it cannot run, if that is known beforehand.
};

struct Result {
  std::string workload{};
  int workload_version = 0;
  Values parameters{};
  Arm arm{};

  support::Outcome outcome = support::Outcome::ok;
  std::string reason{};

  std::string unit{};
  /// One figure a block, by the wall clock, the device's clock and the CPU reference.
  std::vector<double> blocks{};
  std::vector<double> device_blocks{};
  std::vector<double> reference_blocks{};
  std::string reference{};
  Values details{};

  [[nodiscard]] bool is_ok() const { return outcome == support::Outcome::ok; }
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

  /// Adds the arms of one case, each compared with the first that ran.
  void add_case(const std::vector<Result>& arms);
};

/// "ok", "skipped" or "failed"
std::string_view status_of(const Result& result);
/// "message_size=1024 messages=87296"
std::string text_of(const Values& values, std::string_view separator = " ");
/// Matches a result across files, so it leaves out the host, the driver and the device's index.
std::string id_of(const Result& result);
/// "opencl:0", or the backend alone if there is no device.
std::string place_of(const Arm& arm);

}  // namespace gpx::bench
