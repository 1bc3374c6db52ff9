#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <gpx/bench/workload.hpp>

#include "bench/statistics.hpp"

namespace gpx::bench {

/// What the user asked for. An empty list stands for the default.
struct Request {
  const Workload* workload = nullptr;
  Values options{};

  std::vector<std::string> backends{};
  std::vector<std::string> devices{};
  std::vector<Language> languages{};
  std::vector<std::string> variants{};

  std::size_t blocks = fewest_blocks;
  std::uint64_t seed = 1;
  std::chrono::duration<double> timeout{600};

  std::string format{};
  std::optional<std::string> output{};
};

}  // namespace gpx::bench
