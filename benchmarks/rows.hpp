#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <gpx/device.hpp>

#include "benchmarks/race.hpp"
#include "benchmarks/raw/runtime.hpp"

namespace gpx::benchmark {

struct Row {
  std::string work{};
  std::string baseline{};
  std::string unit{};
  std::function<RaceResult()> measure{};
};

/// What hashcat reached with SHA-256 crypt on the same device, in hashes a second.
struct Hashcat {
  std::optional<double> rate{};  ///< In its own benchmark.
  std::string words{};           ///< A file of passwords.
  std::optional<double> rate_on_words{};
};

std::vector<Row> rows_for(const Device& device, raw::Runtime& runtime, const Hashcat& hashcat);

}  // namespace gpx::benchmark
