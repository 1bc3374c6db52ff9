#pragma once

#include <vector>

#include "src/harness/app/binary_facts.hpp"
#include "src/harness/app/profile.hpp"
#include "src/harness/measure/disturbances.hpp"
#include "src/harness/results/result.hpp"

namespace gpx::bench {

/// All that one arm's runs of a program gave.
struct ArmRuns {
  Arm arm;
  cli::Outcome outcome = cli::Outcome::ok;
  std::string reason{};
  Profile checked{};  ///< The run of `--check`.
  Profile warming{};
  std::vector<Profile> blocks{};
  Profile failed{};  ///< The run that ended the arm.
  /// By kernel, from the warming run.
  std::map<std::string, BinaryFacts> facts{};
  Disturbances disturbances{};

  [[nodiscard]] bool is_running() const { return outcome == cli::Outcome::ok; }
  [[nodiscard]] bool is_watched() const { return arm.variant != "unwatched"; }
};

}  // namespace gpx::bench
