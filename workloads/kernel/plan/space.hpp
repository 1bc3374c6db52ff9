#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <gpx/bench/values.hpp>

namespace gpx::workloads::kernel {

/// One `--sweep`.
struct Axis {
  std::string name{};
  std::vector<std::string> values{};
};

std::vector<Axis> axes_of(const bench::Values& options);

/// How many cases to take from a space, at random.
struct Sampling {
  std::size_t cases = 0;
  std::uint64_t seed = 0;
};

struct Space {
  std::vector<bench::Values> cases{};
  /// The combinations that `--where` allows, but whose grid has no value, and the first one's
  /// cause.
  std::size_t without_grid = 0;
  std::string first_cause{};
};

/// The combinations of the sweeps that `--where` allows, or a sample of them. Throws
/// InvalidArgument if there is none, or if there is no sampling and they are more than `max_cases`.
Space explore_space(const bench::Values& options, const std::optional<Sampling>& sampling,
                    std::size_t max_cases);

}  // namespace gpx::workloads::kernel
