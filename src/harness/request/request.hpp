#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include <gpx/bench/workload.hpp>

#include "src/harness/results/result.hpp"

namespace gpx::bench {

struct Task {
  const Workload* workload = nullptr;
  Values options{};
  /// The last two are set once the task's files have been read.
  std::vector<Input> inputs{};
  detail::Plan plan{};
};

/// What the user asked for. An empty list stands for the default.
struct Request {
  std::vector<Task> tasks{};  ///< One, except for the workload `all`.
  std::vector<std::string> backends{};
  std::vector<std::string> devices{};
  std::vector<Language> languages{};
  std::vector<std::string> variants{};
  std::vector<std::string> counters{};
  std::size_t blocks = min_blocks;
  std::uint64_t seed = 1;
  std::chrono::duration<double> timeout{600};
  std::string format{};
  std::optional<std::string> output{};
  std::optional<std::string> job_file{};
  std::optional<std::string> assembly_folder{};
  bool has_cold_cache = false;
};

}  // namespace gpx::bench
